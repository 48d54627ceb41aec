package dev.thymus.scan.reply;

import dev.thymus.scan.Finding;
import dev.thymus.scan.JsonText;
import dev.thymus.scan.Scan;
import dev.thymus.scan.secret.SecretScanner;
import dev.thymus.scan.text.Characters;
import dev.thymus.scan.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Checks one reply as it arrives. Not thread-safe.
 *
 * <p>The reply is cut into pieces, and each is checked with the end of the one before and then
 * released. Where the cuts fall depends on the characters alone, so every chunking of a reply gives
 * the same findings and the same text.
 */
public final class ReplyStream {
  /** Fewer characters of ordinary prose than this are held back. */
  public static final int PROSE_HOLD = 64;

  /** The limit for what must be judged whole, such as a link, a token or a private key. */
  public static final int MAX_HOLD = 16_384;

  private static final int LOOK_BACK = 64;
  private static final int LONGEST_TOKEN = 1024;
  private static final int MAX_FINDINGS = 100;

  private final SecretScanner secrets;
  private final Predicate<String> lifted;
  private final Markdown markdown = new Markdown();
  private final Phrases phrases;
  private final Links links;
  private final Leak leak;
  private final List<Finding> findings = new ArrayList<>();

  /** The end of what was released, then from {@link #fresh} on what is held. */
  private String buffer = "";

  private final StringBuilder arrived = new StringBuilder(PROSE_HOLD);
  private int fresh;
  private int offset;
  private int wanted = PROSE_HOLD;
  private ReplyAction action = ReplyAction.PASS;

  ReplyStream(ReplyContext context, SecretScanner secrets, Predicate<String> lifted) {
    this.lifted = lifted;
    this.secrets = secrets;
    this.phrases = new Phrases(context);
    this.links = new Links(context);
    this.leak = new Leak(context.systemPrompt());
  }

  /** Takes the next chunk, and returns the text that may now be sent on, which is often empty. */
  public String accept(String chunk) {
    StringBuilder released = new StringBuilder(0);
    for (int at = 0; at < chunk.length() && action != ReplyAction.QUARANTINE; ) {
      int end = Math.min(chunk.length(), at + wanted - arrived.length());
      arrived.append(chunk, at, end);
      at = end;
      if (arrived.length() == wanted) {
        gather();
        released.append(release(cut()));
        int held = buffer.length() - fresh;
        // Looking less often as more is held keeps the work linear.
        wanted = held < PROSE_HOLD ? PROSE_HOLD - held : Math.min(held / 4, MAX_HOLD - held);
      }
    }
    return released.isEmpty() ? "" : released.toString();
  }

  /** Ends the reply, and returns the rest of what may be sent on. */
  public String finish() {
    gather();
    return action == ReplyAction.QUARANTINE ? "" : release(buffer.length());
  }

  /** The action so far. After a quarantine the caller should end the stream with a notice. */
  public ReplyAction action() {
    return action;
  }

  /** The first hundred findings, and those of a quarantine, with offsets into the whole reply. */
  public List<Finding> findings() {
    return List.copyOf(findings);
  }

  /** Reads a whole reply as one piece, which uses this stream up. */
  boolean isPlain(String reply) {
    Text text = Text.of(reply);
    if (text.layers().size() > 1) {
      return false;
    }
    Piece piece = check(new Piece(text, 0));
    return piece.removals.isEmpty() && piece.threats.isEmpty() && !phrases.matched();
  }

  private void gather() {
    buffer = buffer.concat(arrived.toString());
    arrived.setLength(0);
  }

  private int cut() {
    int cut = Cuts.last(buffer, fresh);
    if (cut > fresh || buffer.length() - fresh < MAX_HOLD) {
      return cut;
    }
    // Nothing ended within the limit. Cut where no secret is split, even one yet to end.
    cut = buffer.length() - LONGEST_TOKEN;
    for (Finding secret : secrets.scan(buffer).findings()) {
      if (secret.start() < cut && secret.end() > cut) {
        cut = secret.start() > fresh ? secret.start() : secret.end();
      }
    }
    return Character.isHighSurrogate(buffer.charAt(cut - 1)) && cut - 1 > fresh ? cut - 1 : cut;
  }

  private String release(int cut) {
    if (cut == fresh) {
      return "";
    }
    String released = decide(check(new Piece(Text.of(buffer.substring(0, cut)), fresh)));

    int kept = Math.max(0, cut - LOOK_BACK);
    while (kept < cut && !Characters.atWordEdge(buffer, kept)) {
      kept++;
    }
    buffer = buffer.substring(kept);
    offset += kept;
    fresh = cut - kept;
    return released;
  }

  private Piece check(Piece piece) {
    markdown.read(piece);
    links.check(piece);
    checkSecrets(piece);
    phrases.check(piece);
    leak.check(piece);
    return piece;
  }

  private void checkSecrets(Piece piece) {
    Scan scan = secrets.scan(piece.text);
    for (Finding secret : scan.findings()) {
      piece.remove(secret);
    }
    piece.require(scan.complete());
  }

  private String decide(Piece piece) {
    piece.removals.removeIf(found -> lifted.test(found.rule()));
    piece.threats.removeIf(found -> lifted.test(found.rule()));
    for (Finding removal : piece.removals) {
      action = ReplyAction.SANITIZE;
      if (findings.size() < MAX_FINDINGS) {
        record(removal);
      }
    }
    if (!piece.threats.isEmpty()) {
      action = ReplyAction.QUARANTINE;
      piece.threats.forEach(this::record);
      return "";
    }
    String text = piece.text.original();
    return piece.removals.isEmpty()
        ? text.substring(fresh)
        : JsonText.replace(text, piece.removals, ReplyStream::replacement).substring(fresh);
  }

  private void record(Finding found) {
    findings.add(
        new Finding(
            found.rule(),
            found.category(),
            found.reason(),
            offset + found.start(),
            offset + found.end()));
  }

  private static String replacement(Finding removal) {
    return switch (removal.category()) {
      case "secret" -> "[redacted]";
      case Links.CATEGORY -> "#link-removed";
      default -> "[removed]";
    };
  }
}
