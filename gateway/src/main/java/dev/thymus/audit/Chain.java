package dev.thymus.audit;

import dev.thymus.store.MasterKey;
import dev.thymus.store.Sql;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import javax.crypto.Mac;

/**
 * The chain's arithmetic. A record's hash is an HMAC of the hash before it, its seq and all its
 * fields. The head is signed apart, so that records cut from the end are missed. Not thread-safe.
 */
final class Chain {
  private static final String HEAD = "audit_head";

  private final Mac links;
  private final Mac heads;

  /** The last record's place and hash. */
  record Head(long seq, byte[] hash) {
    static final Head START = new Head(0, new byte[32]);
  }

  Chain(MasterKey key) {
    links = key.mac("audit");
    heads = key.mac("audit head");
  }

  Head link(Head previous, Entry entry) {
    String[] fields = {
      entry.principal(),
      entry.conversation(),
      entry.door(),
      entry.event(),
      entry.tool(),
      entry.decision(),
      entry.rule(),
      entry.reason()
    };
    ByteBuffer numbers = ByteBuffer.allocate(2 * Long.BYTES + fields.length * Integer.BYTES);
    links.update(previous.hash());
    for (String field : fields) {
      byte[] bytes = field.getBytes(StandardCharsets.UTF_8);
      numbers.putInt(bytes.length);
      links.update(bytes);
    }
    links.update(entry.detail());
    numbers.putLong(previous.seq() + 1).putLong(entry.time().toEpochMilli());
    return new Head(previous.seq() + 1, links.doFinal(numbers.array()));
  }

  void saveHead(Sql sql, Head head) {
    sql.setMeta(HEAD, signed(head));
  }

  /** The head as it was last saved, which only {@link #isSavedHead} can vouch for. */
  Head savedHead(Sql sql) {
    String[] parts = sql.meta(HEAD).split(":");
    return parts.length == 3 && parts[0].matches("\\d{1,18}") && parts[1].matches("[0-9a-f]{64}")
        ? new Head(Long.parseLong(parts[0]), HexFormat.of().parseHex(parts[1]))
        : Head.START;
  }

  boolean isSavedHead(Sql sql, Head head) {
    String saved = sql.meta(HEAD);
    return saved.isEmpty() ? head.seq() == 0 : saved.equals(signed(head));
  }

  private String signed(Head head) {
    String text = head.seq() + ":" + HexFormat.of().formatHex(head.hash());
    return text
        + ":"
        + HexFormat.of().formatHex(heads.doFinal(text.getBytes(StandardCharsets.UTF_8)));
  }
}
