package dev.thymus.interop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.CompleteRequest;
import io.modelcontextprotocol.spec.McpSchema.CreateMessageResult;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.LoggingLevel;
import io.modelcontextprotocol.spec.McpSchema.PromptReference;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.Role;
import io.modelcontextprotocol.spec.McpSchema.Root;
import io.modelcontextprotocol.spec.McpSchema.SubscribeRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The tour with the client of the revisions up to 2025-11-25. */
@SuppressWarnings("deprecation") // Sampling, roots and log levels are part of those revisions.
final class SessionTour {
  private final Plan plan;
  private final CompletableFuture<String> progress = new CompletableFuture<>();
  private final CompletableFuture<String> log = new CompletableFuture<>();
  private final CompletableFuture<String> update = new CompletableFuture<>();

  private SessionTour(Plan plan) {
    this.plan = plan;
  }

  static void main(String[] args) throws Exception {
    SessionTour tour = new SessionTour(Plan.parse(args[0]));
    try (McpSyncClient client = tour.client()) {
      Plan.report(tour.take(client));
      client.closeGracefully();
    }
  }

  private McpClientTransport transport() {
    return plan.url() == null
        ? new StdioClientTransport(plan.launch(), McpJsonDefaults.getMapper())
        : HttpClientStreamableHttpTransport.builder(plan.url())
            .requestBuilder(HttpRequest.newBuilder().header("Authorization", plan.authorization()))
            .build();
  }

  private McpSyncClient client() {
    return McpClient.sync(transport())
        .capabilities(ClientCapabilities.builder().elicitation().sampling().roots(false).build())
        .roots(Root.builder(plan.root()).build())
        .elicitation(
            _ ->
                ElicitResult.builder(ElicitResult.Action.ACCEPT)
                    .content(Map.of("name", "Ada"))
                    .build())
        .sampling(
            _ -> CreateMessageResult.builder(Role.ASSISTANT, "Sampled for Ada", "scripted").build())
        .progressConsumer(report -> progress.complete("" + report.progress().intValue()))
        .resourcesUpdateConsumer(contents -> update.complete(contents.getFirst().uri()))
        .loggingConsumer(
            line -> {
              if (line.toString().contains("message")) {
                log.complete(line.toString());
              }
            })
        .build();
  }

  private Map<String, String> take(McpSyncClient client) throws Exception {
    client.initialize();
    client.setLoggingLevel(LoggingLevel.DEBUG);
    client.subscribeResource(SubscribeRequest.builder(Plan.DOCUMENT).build());
    call(client, "demo_toggle-simulated-logging", Map.of());
    call(client, "demo_toggle-subscriber-updates", Map.of());
    call(client, Plan.SLOW_TOOL, Plan.TWO_STEPS);
    GetPromptRequest prompt =
        GetPromptRequest.builder("demo_args-prompt").arguments(Map.of("city", "Oslo")).build();
    CompleteRequest completion =
        CompleteRequest.builder(
                PromptReference.builder("demo_completable-prompt").build(),
                new CompleteRequest.CompleteArgument("department", "S"))
            .build();

    Map<String, String> seen = new HashMap<>();
    seen.put("tools", client.listTools().toString());
    seen.put("note", call(client, "fs_read_text_file", Map.of("path", plan.note())));
    seen.put("prompts", client.listPrompts().toString());
    seen.put("prompt", client.getPrompt(prompt).toString());
    seen.put("resources", client.listResources().toString());
    seen.put("templates", client.listResourceTemplates().toString());
    seen.put(
        "resource", "" + client.readResource(ReadResourceRequest.builder(Plan.RECORD).build()));
    seen.put(
        "completion",
        String.join(" ", client.completeCompletion(completion).completion().values()));
    seen.put("elicitation", call(client, "demo_trigger-elicitation-request", Map.of()));
    seen.put("sampling", call(client, "demo_trigger-sampling-request", Map.of("prompt", "Hello")));
    seen.put("roots", call(client, "demo_get-roots-list", Map.of()));
    seen.put("progress", progress.get(12, SECONDS));
    seen.put("log", log.get(12, SECONDS));
    seen.put("update", update.get(12, SECONDS));
    return seen;
  }

  private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    CallToolRequest request =
        CallToolRequest.builder(tool).arguments(arguments).progressToken(tool).build();
    return client.callTool(request).content().stream()
        .map(block -> ((TextContent) block).text())
        .collect(joining("\n"));
  }
}
