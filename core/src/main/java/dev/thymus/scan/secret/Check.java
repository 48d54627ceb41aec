package dev.thymus.scan.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.thymus.scan.rule.Match;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;

/** What a pattern cannot say: the checksums and structure that a rule's tags ask for. */
final class Check {
  private static final String BASE62 =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  private static final String BASE58 = BASE62.replaceAll("[0IOl]", "");

  private Check() {}

  static boolean passes(Match match) {
    String value = match.text();
    for (String tag : match.rule().tags()) {
      boolean passes =
          switch (tag) {
            case "random" -> Placeholders.looksRandom(value);
            case "password" -> isPassword(userBefore(match), value);
            case "basic" -> isLogin(decoded(value));
            case "card" -> Cards.isCard(match.layer().text(), match.start(), match.end());
            case "crc32" -> hasCrc32(value.substring(value.indexOf('_') + 1));
            case "base58check" -> hasBase58Check(value);
            case "jwt" -> decoded(firstPart(value)).contains("\"alg\"");
            case "discord" -> isNumber(decoded(firstPart(value)));
            default -> throw new IllegalStateException("No check is named " + tag);
          };
      if (!passes) {
        return false;
      }
    }
    return !Placeholders.isPlaceholder(value);
  }

  /** The user of a URL whose password the match is. */
  private static String userBefore(Match match) {
    String text = match.layer().text();
    int colon = match.start() - 1;
    return text.charAt(colon) == ':' ? text.substring(text.lastIndexOf('/', colon) + 1, colon) : "";
  }

  private static boolean isPassword(String user, String password) {
    return !password.equals(user) && !Placeholders.isStandInPassword(password);
  }

  private static boolean isLogin(String login) {
    int colon = login.indexOf(':');
    return colon > 0
        && login.chars().allMatch(c -> c >= ' ' && c <= '~')
        && isPassword(login.substring(0, colon), login.substring(colon + 1));
  }

  /** GitHub's and npm's: thirty random characters, then their CRC-32 in six of base 62. */
  private static boolean hasCrc32(String body) {
    CRC32 checksum = new CRC32();
    checksum.update(body.substring(0, 30).getBytes(ISO_8859_1));
    return number(body.substring(30, 36), BASE62).longValue() == checksum.getValue();
  }

  /** Bitcoin's: the last four bytes are the start of the double SHA-256 of the others. */
  private static boolean hasBase58Check(String value) {
    byte[] bytes = number(value, BASE58).toByteArray();
    int end = bytes.length - 4;
    try {
      MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
      byte[] payload = Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, end);
      return Arrays.equals(sha256.digest(sha256.digest(payload)), 0, 4, bytes, end, bytes.length);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static BigInteger number(String digits, String alphabet) {
    BigInteger base = BigInteger.valueOf(alphabet.length());
    BigInteger number = BigInteger.ZERO;
    for (int i = 0; i < digits.length(); i++) {
      number = number.multiply(base).add(BigInteger.valueOf(alphabet.indexOf(digits.charAt(i))));
    }
    return number;
  }

  private static boolean isNumber(String text) {
    return !text.isEmpty() && text.chars().allMatch(Character::isDigit);
  }

  private static String firstPart(String token) {
    return token.substring(0, token.indexOf('.'));
  }

  /** Empty if it is not base64. */
  private static String decoded(String base64) {
    String digits = base64.replace("=", "").replace('-', '+').replace('_', '/');
    return digits.length() % 4 == 1
        ? ""
        : new String(Base64.getDecoder().decode(digits), ISO_8859_1);
  }
}
