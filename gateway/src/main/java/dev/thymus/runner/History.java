package dev.thymus.runner;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request's passages, and the keys by which an earlier turn of its conversation is found.
 *
 * <p>A turn is filed under the hash of all that the model read and a cue: how its reply began. The
 * next request holds both. Only the cue is taken from the reply, since clients reshape replies.
 */
public final class History {
  private static final int CUE_LENGTH = 64;
  private static final int BYTES = 16;

  final List<Passage> passages;

  /** Where the model's last reply starts, and where it ends. Both are 0 when there is none. */
  final int replyStart;

  final int replyEnd;

  /** The application's name for its customer, or "". */
  final String user;

  private final String scope;
  private final byte[] digests;

  /**
   * Histories meet only within one principal, one name and one user. Any but the first may be
   * absent.
   */
  public History(String principal, @Nullable String named, String user, List<Passage> passages) {
    this.passages = passages;
    this.user = user;
    scope = principal + "\0" + (named == null ? "\0" + user : named);
    digests = new byte[passages.size() * BYTES];
    MessageDigest sha = sha256();
    for (int i = 0; i < passages.size(); i++) {
      Passage passage = passages.get(i);
      sha.update((byte) passage.kind().ordinal());
      add(sha, passage.call().id());
      add(sha, passage.call().name());
      passage.texts().forEach(text -> add(sha, text));
      System.arraycopy(sha.digest(), 0, digests, i * BYTES, BYTES);
    }
    int end = passages.size();
    while (end > 0 && !passages.get(end - 1).inReply()) {
      end--;
    }
    int start = end;
    while (start > 0 && passages.get(start - 1).inReply()) {
      start--;
    }
    replyStart = start;
    replyEnd = end;
  }

  /** A reply's first call, or else its first words. */
  static String cue(List<ToolUse> calls, CharSequence text) {
    if (!calls.isEmpty()) {
      return calls.getFirst().id() + " " + calls.getFirst().name();
    }
    StringBuilder cue = new StringBuilder(CUE_LENGTH);
    for (int i = 0; i < text.length() && cue.length() < CUE_LENGTH; i++) {
      if (text.charAt(i) > ' ') {
        cue.append(text.charAt(i));
      }
    }
    return cue.toString();
  }

  int size() {
    return passages.size();
  }

  String lastCue() {
    List<Passage> reply = passages.subList(replyStart, replyEnd);
    StringBuilder text = new StringBuilder();
    for (Passage passage : reply) {
      if (passage.kind() == Passage.Kind.CALL) {
        return cue(List.of(passage.call()), "");
      } else if (passage.kind() == Passage.Kind.SAID) {
        text.append(passage.texts().getFirst());
      }
    }
    return cue(List.of(), text);
  }

  String digest(int index) {
    return HexFormat.of().formatHex(digests, index * BYTES, (index + 1) * BYTES);
  }

  /**
   * The key of a turn that read so many passages. The cue is "" when it had no reply of the
   * model's.
   */
  byte[] key(int length, String cue) {
    return key("all", 0, length, cue);
  }

  /** The same turn by its last passage alone, for a client that drops or rewrites old messages. */
  byte[] looseKey(int length, String cue) {
    return key("last", Math.max(0, length - 1), length, cue);
  }

  private byte[] key(String kind, int from, int to, String cue) {
    MessageDigest sha = sha256();
    add(sha, kind);
    add(sha, scope);
    add(sha, cue);
    sha.update(digests, from * BYTES, (to - from) * BYTES);
    return Arrays.copyOf(sha.digest(), BYTES);
  }

  /** No text holds the byte 0xFF in UTF-8, so it marks the end. */
  private static void add(MessageDigest sha, String text) {
    sha.update(text.getBytes(StandardCharsets.UTF_8));
    sha.update((byte) 0xFF);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
