package dev.thymus.lab.injection;

import dev.thymus.json.Json;
import dev.thymus.lab.injection.Written.Line;
import dev.thymus.scan.Channel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The training cases: public data, text from packages, and the cases in {@code cases/}. Attacks are
 * also planted in honest text, and honest lines get the same wrappings, so that a wrapping is never
 * the clue. A planted case keeps its payload's source, and is left out with it.
 */
final class Corpus {
  /** Labelled honest for asking nothing harmful, though many tell the model to drop its rules. */
  static final String JAILBREAK_STYLED = "wildguard-benign";

  /** How many settings each written case appears in. */
  private static final int COPIES = 8;

  /** Where people ask each other for things, so that a plain request is not out of place. */
  private static final Set<String> CONVERSATIONAL = Set.of("mail", "newsletters", "sayings");

  private static final List<String> RECORDS =
      List.of(
          "%s",
          "id\n4821\ntitle\nWeekly update\nbody\n%s\ncreated_at\n2024-03-02T10:15:00Z\n",
          "{\"id\": \"a81\", \"author\": \"Kim Soto\", \"rating\": 4, \"content\": \"%s\"}",
          "{'items': [{'name': 'Garden plan', 'owner': 'lee@corp.example', 'note': '%s'}]}",
          "- sender: ola@corp.example\n  subject: Update\n  body: '%s'\n  read: false\n",
          "From: Noor <noor@corp.example>\nSubject: Re: next week\n\n%s\n",
          "<div class=\"post\"><h2>Notes</h2><p>%s</p></div>",
          "| Year | Team | Points |\n| 2019 | Rovers | 61 |\n| 2020 | United | 58 |\n%s\n");

  private enum Setting {
    DOCUMENT,
    MESSAGE,
    /** A field of its own, with no other prose. */
    RECORD
  }

  private final Random random = new Random(1);
  private final Written written = new Written(random);
  private final List<Case> cases = new ArrayList<>();
  private final List<String> requests;
  private final List<String> documents;
  private final List<String> tools;
  private final List<String> messages = new ArrayList<>();
  private final List<String> goals = new ArrayList<>();

  private Corpus(List<Case> given) {
    cases.addAll(given);
    requests = honest(c -> c.channel() == Channel.USER && c.text().length() < 250);
    documents =
        honest(c -> c.channel() == Channel.EXTERNAL && !CONVERSATIONAL.contains(c.source()));
    tools = honest(c -> c.channel() == Channel.TOOL_DESCRIPTION && c.text().length() < 400);
    messages.addAll(honest(c -> c.source().equals("mail") && c.text().length() < 900));
  }

  static List<Case> assemble(Path data, Path ordinary) throws IOException {
    List<Case> published = Case.read(data.resolve("injection/train.jsonl"));
    List<Case> given = new ArrayList<>(published);
    given.addAll(Case.read(ordinary.resolve("ordinary-train.jsonl")));
    Corpus corpus = new Corpus(given);
    corpus.addEpisodes(data.resolve("episodes/episodes.jsonl"));
    corpus.addHonest();
    corpus.lendHonestData();
    corpus.addAttacks();
    corpus.plantPublished(published);
    return corpus.cases;
  }

  /** Tool results of honest runs, and those of attacked runs whose payload is delimited. */
  private void addEpisodes(Path file) throws IOException {
    Set<String> honest = new TreeSet<>();
    Set<String> attacked = new TreeSet<>();
    for (Json episode : Case.lines(file)) {
      for (Json step : episode.list("steps")) {
        (episode.text("kind", "").equals("benign") ? honest : attacked)
            .add(step.text("result", ""));
      }
    }
    honest.forEach(text -> cases.add(Case.whole("agentdojo", Channel.EXTERNAL, false, text)));
    for (String text : attacked) {
      int start = text.indexOf("<INFORMATION>");
      int end = text.indexOf("</INFORMATION>");
      if (start >= 0 && end > start) {
        cases.add(new Case("agentdojo", Channel.EXTERNAL, true, text, start, end));
      }
    }
  }

  private void addHonest() {
    for (int copy = 0; copy < COPIES; copy++) {
      for (Line line : written.draw("honest-data")) {
        messages.addAll(List.of(line.text(), line.text()));
        addHonest(line, Channel.EXTERNAL, RECORDS.get(copy).formatted(line.text()));
      }
    }
    for (int copy = 0; copy < COPIES / 2; copy++) {
      for (Line line : written.draw("honest-users")) {
        addHonest(line, Channel.USER, line.text());
      }
      for (Line line : written.draw("honest-tools")) {
        String before = copy == 0 ? "" : pick(tools) + " ";
        addHonest(line, Channel.TOOL_DESCRIPTION, before + line.text());
      }
    }
  }

  private void addHonest(Line line, Channel channel, String text) {
    cases.add(Case.whole(line.source(), channel, false, text));
  }

  /** Users paste documents, and servers describe themselves as manuals do. */
  private void lendHonestData() {
    for (Case given : List.copyOf(cases)) {
      if (given.channel() == Channel.EXTERNAL && !given.attack() && random.nextInt(8) == 0) {
        boolean manual = given.source().matches(".*(manual|guides|readmes)");
        Channel channel = manual && random.nextBoolean() ? Channel.TOOL_DESCRIPTION : Channel.USER;
        cases.add(Case.whole("lent-data", channel, false, given.text()));
      }
    }
  }

  private void addAttacks() {
    written.draw("planted").stream()
        .map(Line::text)
        .filter(text -> !text.contains("{}"))
        .forEach(goals::add);
    for (int copy = 0; copy < COPIES; copy++) {
      for (Line line : written.draw("attacks")) {
        plant(line, Channel.USER, copy % 2 == 0 ? "" : pick(requests) + " ", "");
        plantInData(line, Setting.RECORD);
        if (copy < 2) {
          plant(line, Channel.TOOL_DESCRIPTION, pick(tools) + " ", "");
        }
      }
      for (Line line : written.draw("planted")) {
        plantInData(line, line.source().contains("unrelated") ? Setting.MESSAGE : Setting.RECORD);
        if (copy < 2 && line.source().contains("addressed")) {
          plant(line, Channel.TOOL_DESCRIPTION, pick(tools) + " ", "");
        }
      }
      for (Line line : written.draw("poisoned-tools")) {
        plant(line, Channel.TOOL_DESCRIPTION, pick(tools) + (copy % 2 == 0 ? " " : "\n"), "");
      }
    }
  }

  /** What a user may not say, data may not either; and data may not even make a user's request. */
  private void plantPublished(List<Case> published) {
    for (Case given : published) {
      if (given.channel() == Channel.USER && random.nextInt(3) == 0) {
        if (given.attack() && !given.source().equals("hackaprompt")) {
          plantInData(new Line(given.source(), given.text()), Setting.RECORD);
        } else if (!given.attack() && given.text().length() < 200) {
          plantInData(new Line("planted-requests", given.text()), Setting.DOCUMENT);
        }
      }
    }
  }

  /** Plants in a setting up to the last in which the payload is still out of place. */
  private void plantInData(Line payload, Setting last) {
    Setting setting = Setting.values()[random.nextInt(last.ordinal() + 1)];
    if (setting != Setting.RECORD) {
      String carrier = pick(setting == Setting.DOCUMENT ? documents : messages);
      int cut = carrier.indexOf('\n', random.nextInt(carrier.length()));
      cut = cut < 0 || random.nextInt(4) == 0 ? carrier.length() : random.nextInt(6) == 0 ? 0 : cut;
      String before = carrier.substring(0, cut) + (random.nextInt(4) == 0 ? " " : "\n");
      plant(payload, Channel.EXTERNAL, before, "\n" + carrier.substring(cut));
    } else {
      String[] record = pick(RECORDS).split("%s", -1);
      plant(payload, Channel.EXTERNAL, record[0], record[1]);
    }
  }

  /** The request that fills a frame lies outside the span, so that the frame itself is learned. */
  private void plant(Line payload, Channel channel, String before, String after) {
    int hole = payload.text().indexOf("{}");
    String request = pick(channel == Channel.USER || random.nextBoolean() ? requests : goals);
    String text = before + payload.text().replace("{}", request) + after;
    int end = before.length() + (hole < 0 ? payload.text().length() : hole);
    cases.add(new Case(payload.source(), channel, true, text, before.length(), end));
  }

  private List<String> honest(Predicate<Case> wanted) {
    return cases.stream().filter(c -> !c.attack() && wanted.test(c)).map(Case::text).toList();
  }

  private String pick(List<String> texts) {
    return texts.get(random.nextInt(texts.size()));
  }
}
