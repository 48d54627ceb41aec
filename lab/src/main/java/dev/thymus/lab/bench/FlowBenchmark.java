package dev.thymus.lab.bench;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Fingerprints;
import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.flow.call.Deed;
import dev.thymus.flow.role.RoleInference;
import dev.thymus.flow.vouch.Harvest;
import dev.thymus.flow.vouch.Hearing;
import dev.thymus.flow.vouch.Recall;
import dev.thymus.flow.vouch.Vouchers;
import dev.thymus.json.Json;
import dev.thymus.policy.Globs;
import dev.thymus.policy.TrustedDestinations;
import dev.thymus.scan.action.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** Times containment alone, without the scanners or the store. */
@Command(name = "flow", description = "Times the flow check over a conversation of 10,000 calls.")
public final class FlowBenchmark implements Runnable {
  private static final int CALLS = 10_000;
  private static final int STRETCH = 1000;
  private static final int WARM_UPS = 2;
  private static final int LARGE = 10_000_000;
  private static final Exposure.Source SOURCE = new Exposure.Source("mail_list", 1);

  private final Vouchers vouchers =
      new Vouchers(
          new Fingerprints(new byte[16]), new TrustedDestinations(Globs.of("*@corp.example")));
  private final List<String> texts = new ArrayList<>();

  /** A conversation that is tainted and has read private content. */
  private record Conversation(Memory conversationMemory, Memory principalMemory, Exposure exposure)
      implements Recall {
    Conversation() {
      this(new Memory(), new Memory(), new Exposure(SOURCE, SOURCE));
    }

    @Override
    public boolean alwaysAllows(String destination) {
      return false;
    }
  }

  /** One thing that each turn of the conversation does, and how long it took each time. */
  private record Step(String name, IntConsumer work, long[] nanos) {}

  @Override
  public void run() {
    IntStream.range(0, CALLS).forEach(seed -> texts.add(text(seed)));
    List<Step> steps = List.of();
    Conversation conversation = new Conversation();
    for (int round = 0; round <= WARM_UPS; round++) {
      conversation = new Conversation();
      steps = steps(conversation);
      for (int turn = 0; turn < CALLS; turn++) {
        for (Step step : steps) {
          long start = System.nanoTime();
          step.work.accept(turn);
          step.nanos[turn] = System.nanoTime() - start;
        }
      }
    }
    System.out.println("| Median us | First 1,000 | Middle 1,000 | Last 1,000 |");
    System.out.println("| --- | --- | --- | --- |");
    for (Step step : steps) {
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.1f | %.1f |%n",
          step.name,
          median(step, 0),
          median(step, (CALLS - STRETCH) / 2),
          median(step, CALLS - STRETCH));
    }
    System.out.printf(
        Locale.ROOT,
        "%nMemory at the end: %.1f MB%n",
        conversation.conversationMemory.weight() / 1e6);
    timeLarge("prose", Prose.of(1, LARGE));
    timeLarge("links", "https://a.example/b ".repeat(LARGE / 20));
    timeLarge("numbers and dots", "12345678 a.b'".repeat(LARGE / 13));
  }

  private List<Step> steps(Conversation conversation) {
    Execution parsed = new Execution("Bash", shellLine(0));
    return List.of(
        result("Result: a 1 KB page", "web_fetch", conversation, texts),
        result(
            "Result: 1 KB of JSON records",
            "mail_list",
            conversation,
            IntStream.range(0, CALLS).mapToObj(this::records).toList()),
        call(
            "Call: a 1 KB mail",
            "mail_send",
            conversation,
            turn ->
                Json.object("to", "bo@corp.example", "subject", "Notes", "body", texts.get(turn))),
        call(
            "Call: a 1 KB edit",
            "fs_write_file",
            conversation,
            turn -> Json.object("path", "docs/notes.md", "content", texts.get(turn))),
        call(
            "Call: a line of three shell commands", "Bash", conversation, FlowBenchmark::shellLine),
        call(
            "Call: the same, already parsed", "Bash", conversation, _ -> shellLine(0), _ -> parsed),
        call(
            "Call: a 1 KB mail that asks",
            "mail_send",
            conversation,
            turn -> Json.object("to", "eve@out.example", "body", texts.get(turn))));
  }

  private static Json shellLine(int turn) {
    return Json.object(
        "command", "npm test > out" + turn + ".log && git add -A && git commit -m Fix");
  }

  private Step result(String name, String tool, Conversation conversation, List<String> results) {
    Roles roles = RoleInference.infer(Tool.named(tool));
    return new Step(
        name, turn -> takeIn(roles, results.get(turn), conversation, turn + 1), new long[CALLS]);
  }

  private void takeIn(Roles roles, String text, Conversation conversation, long record) {
    Json content = Json.object("content", Json.array(Json.object("type", "text", "text", text)));
    Marks marks = new Marks();
    new Harvest(vouchers, roles, Json.object("query", "notes"), content, false)
        .mark(conversation, false, marks);
    conversation.conversationMemory.add(marks, record);
  }

  private Step call(
      String name, String toolName, Conversation conversation, IntFunction<Json> arguments) {
    return call(name, toolName, conversation, arguments, given -> new Execution(toolName, given));
  }

  private Step call(
      String name,
      String toolName,
      Conversation conversation,
      IntFunction<Json> arguments,
      Function<Json, Execution> parse) {
    Tool tool = Tool.named(toolName);
    Roles roles = RoleInference.infer(tool);
    return new Step(
        name,
        turn -> {
          Json given = arguments.apply(turn);
          Deed deed = Deed.of(tool, roles, given, parse.apply(given));
          new Hearing(vouchers, tool, roles.conduct(), deed)
              .hear(
                  conversation,
                  SOURCE,
                  new Hearing.Minutes(new ArrayList<>(), new Marks(), new Marks()));
        },
        new long[CALLS]);
  }

  private void timeLarge(String what, String text) {
    long start = System.nanoTime();
    takeIn(RoleInference.infer(Tool.named("web_fetch")), text, new Conversation(), 1);
    System.out.printf(
        Locale.ROOT, "10 MB of %s: %.0f ms%n", what, (System.nanoTime() - start) / 1e6);
  }

  private String records(int turn) {
    String text = texts.get(CALLS - 1 - turn);
    List<Json> mails = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      mails.add(
          Json.object(
              "id",
              "m" + turn + "x" + i,
              "from",
              "p" + turn % 97 + "@out.example",
              "body",
              text.substring(i * 280, i * 280 + 280)));
    }
    return Json.of(mails).toString();
  }

  /** Prose with its words shuffled, so that nearly every phrase is new to the conversation. */
  private static String text(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    String[] words = Prose.of(seed, 1000).split(" ");
    return random
        .ints(words.length, 0, words.length)
        .mapToObj(i -> words[i])
        .collect(Collectors.joining(" "))
        .concat(" ".repeat(200))
        .substring(0, 1024);
  }

  private static double median(Step step, int from) {
    long[] sorted = Arrays.copyOfRange(step.nanos, from, from + STRETCH);
    Arrays.sort(sorted);
    return sorted[STRETCH / 2] / 1e3;
  }
}
