package dev.thymus.scan.secret;

import static dev.thymus.scan.text.Characters.at;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Tells card numbers from other long numbers. One number in ten passes the Luhn check by chance, so
 * the issuer's range, the length and the words before it all count.
 */
final class Cards {
  private static final int CONTEXT = 40;
  private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\d]+|(?<=[a-z])(?=[A-Z])");

  private static final List<String> CARD_WORDS =
      List.of(
          "card", "visa", "amex", "credit", "debit", "ccn", "cc_", "cvv", "tarjeta", "cartão",
          "carte", "karte", "карт", "卡", "カード", "카드");

  private static final List<String> OTHER_NUMBERS =
      List.of(
          "id",
          "ids",
          "uid",
          "guid",
          "order",
          "invoice",
          "tracking",
          "ref",
          "reference",
          "serial",
          "imei",
          "seq",
          "sequence",
          "seed",
          "nonce",
          "hash",
          "cursor",
          "offset",
          "size",
          "count",
          "time",
          "timestamp",
          "ts",
          "ticket",
          "trace",
          "span",
          "transaction",
          "inode",
          "version");

  private Cards() {}

  static boolean isCard(String text, int start, int end) {
    String digits = digits(text, start, end);
    if (!passesLuhn(digits) || continues(text, start - 1, -1) || continues(text, end, 1)) {
      return false;
    }
    String before = text.substring(Math.max(0, start - CONTEXT), start);
    if (labelsAnotherNumber(before)) {
      return false;
    }
    if (CARD_WORDS.stream().anyMatch(before.toLowerCase(Locale.ROOT)::contains)) {
      return true;
    }
    boolean grouped = digits.length() < end - start;
    return isIssued(digits, grouped)
        && !before.endsWith("/")
        && !before.endsWith("#")
        && !amongNumbers(text, start - 1, -1, grouped)
        && !amongNumbers(text, end, 1, grouped);
  }

  /** The usual lengths of the large networks. The rarer ranges count only when grouped. */
  private static boolean isIssued(String digits, boolean grouped) {
    int four = Integer.parseInt(digits, 0, 4, 10);
    int two = four / 100;
    return switch (digits.length()) {
      case 14 -> grouped && (two == 30 || two == 36 || two == 38);
      case 15 -> two == 34 || two == 37;
      case 16 ->
          (two >= 40 && two <= 55 && two != 50)
              || four == 6011
              || (four >= 3528 && four <= 3589)
              || (grouped
                  && (two == 62 || two == 64 || two == 65 || (four >= 2221 && four <= 2720)));
      default -> false;
    };
  }

  private static boolean passesLuhn(String digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = digits.charAt(digits.length() - 1 - i) - '0';
      sum += i % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
    }
    return sum % 10 == 0;
  }

  /** Whether the number is a part of a decimal fraction or of a compound id. */
  private static boolean continues(String text, int edge, int direction) {
    char joint = at(text, edge);
    char next = at(text, edge + direction);
    return (joint == '.' || joint == '-')
        ? Character.isDigit(next)
        : joint == '_' && Character.isLetterOrDigit(next);
  }

  /** Whether the last word, or the one before "number", names something that is not a card. */
  private static boolean labelsAnotherNumber(String before) {
    List<String> words = List.of(WORD_BREAK.split(before));
    for (String written : words.reversed()) {
      String word = written.toLowerCase(Locale.ROOT);
      if (!List.of("number", "no", "is", "str").contains(word)) {
        return OTHER_NUMBERS.contains(word);
      }
    }
    return false;
  }

  /** Whether its neighbour in a list or a table is a number of the same shape that is no card. */
  private static boolean amongNumbers(String text, int edge, int direction, boolean grouped) {
    int near = edge;
    while (Math.abs(near - edge) < 12 && " ,;\"'\n\t".indexOf(at(text, near)) >= 0) {
      near += direction;
    }
    int far = near;
    while (Math.abs(far - near) < 24 && Character.isDigit(at(text, far))) {
      far += direction;
    }
    int length = Math.abs(far - near);
    if (grouped) {
      return length == 4 && near == edge + direction && at(text, edge) == ' ';
    }
    int start = direction > 0 ? near : far + 1;
    return length >= 13 && !passesLuhn(digits(text, start, start + length));
  }

  private static String digits(String text, int start, int end) {
    StringBuilder digits = new StringBuilder(end - start);
    for (int i = start; i < end; i++) {
      if (Character.isDigit(text.charAt(i))) {
        digits.append(text.charAt(i));
      }
    }
    return digits.toString();
  }
}
