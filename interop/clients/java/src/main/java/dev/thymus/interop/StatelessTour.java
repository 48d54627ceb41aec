package dev.thymus.interop;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.CompleteResult;
import io.modelcontextprotocol.modern.McpSchema.ElicitResult;
import io.modelcontextprotocol.modern.McpSchema.PromptReference;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.SubscriptionEvent;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The tour with the client of the 2026-07-28 revision. */
final class StatelessTour {
  private StatelessTour() {}

  static void main(String[] args) throws Exception {
    Plan plan = Plan.parse(args[0]);
    if (plan.url() == null) {
      try (StdioMcpClientTransport stdio = StdioMcpClientTransport.builder(plan.launch()).start()) {
        Plan.report(take(plan, stdio));
      }
    } else {
      McpHttpRequestCustomizer key =
          McpHttpRequestCustomizer.fromSync(
              (_, headers, _) -> headers.set("Authorization", plan.authorization()));
      Plan.report(
          take(plan, HttpClientMcpTransport.builder(plan.url()).requestCustomizer(key).build()));
    }
  }

  private static Map<String, String> take(Plan plan, McpClientTransport transport)
      throws Exception {
    McpSyncClient client =
        McpClient.sync(transport)
            .formElicitation(_ -> ElicitResult.accept(Map.of("name", "Ada")))
            .build();
    CallToolResult note =
        client.tool("fs_read_text_file").arguments(Map.of("path", plan.note())).call();
    PromptReference prompt = PromptReference.builder("demo_completable-prompt").build();
    CompleteResult completed = client.completion(prompt, "department", "S").complete();

    Map<String, String> seen = new HashMap<>();
    seen.put("tools", client.listTools().list().toString());
    seen.put("note", ((TextContent) note.content().getFirst()).text());
    seen.put("prompts", client.prompts().list().toString());
    seen.put(
        "prompt", "" + client.prompt("demo_args-prompt").arguments(Map.of("city", "Oslo")).get());
    seen.put("resources", client.resources().list().toString());
    seen.put("templates", client.resourceTemplates().list().toString());
    seen.put("resource", client.resource(Plan.RECORD).read().toString());
    seen.put("completion", String.join(" ", completed.completion().values()));
    seen.put("elicitation", client.tool("demo_trigger-elicitation-request").call().toString());
    seen.put("progress", firstProgress(client));
    seen.put("update", firstUpdate(client));
    return seen;
  }

  private static String firstProgress(McpSyncClient client) throws Exception {
    CompletableFuture<String> progress = new CompletableFuture<>();
    client
        .tool(Plan.SLOW_TOOL)
        .arguments(Plan.TWO_STEPS)
        .progress(report -> progress.complete("" + report.progress().intValue()))
        .call();
    return progress.get(12, SECONDS);
  }

  private static String firstUpdate(McpSyncClient client) throws Exception {
    CompletableFuture<String> update = new CompletableFuture<>();
    try (McpSyncClient.Listening _ =
        client
            .listen()
            .resourceUpdates(Plan.DOCUMENT)
            .open(
                event -> {
                  if (event instanceof SubscriptionEvent.ResourceUpdated updated) {
                    update.complete(updated.uri());
                  }
                })) {
      client.tool("demo_toggle-subscriber-updates").call();
      return update.get(12, SECONDS);
    }
  }
}
