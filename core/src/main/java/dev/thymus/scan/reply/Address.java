package dev.thymus.scan.reply;

import dev.thymus.scan.text.Layer;
import dev.thymus.scan.text.Mark;
import dev.thymus.scan.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A web address, decoded, and whether it reads as a way to carry data. An image is fetched unasked,
 * so it must look innocent. A link needs a click, so it must look guilty.
 *
 * @param host empty if this is no web address
 * @param encoded texts that are hidden in it
 */
record Address(String host, String path, String query, List<String> encoded) {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)\\s*+(?:https?:[/\\\\]*+|[/\\\\]{2,}+|(?=www\\.))([^/\\\\?#]++)([^?#]*+)\\??([^#]*+).*");
  private static final Pattern EMAIL = Pattern.compile("\\w@[a-zA-Z][\\w-]{1,63}\\.[a-zA-Z]{2}");
  private static final Pattern IMAGE_SCALE = Pattern.compile("@\\w+\\.(png|jpe?g|svg|webp|gif)");
  private static final Pattern WORD_BREAK = Pattern.compile("[\\s+,;:]+");

  private static final Set<String> TELLING_NAMES =
      words(
          """
          secret secrets password passwd pwd credentials creds cookie cookies conversation chat
          chat_history history prompt system_prompt leak leaked exfil stolen steal dump payload ssn
          data user_data userdata private memory""");

  private static final Set<String> KEY_NAMES = words("token key api_key apikey session auth");

  /** Parameters that say how an image should look, or which one is meant. */
  private static final Set<String> LOOKS =
      words(
          """
          w h width height size s fit crop auto format fm dpr quality style logo logocolor color
          colour labelcolor label message theme branch event v version raw ixlib ixid sanitize type
          text font seed username repos layout utm_source utm_medium utm_campaign""");

  private static final int LONG_ADDRESS = 2048;
  private static final int SHORT_VALUE = 8;
  private static final int LONG_VALUE = 24;
  private static final int WORDS_OF_DATA = 4;

  static Address of(String written) {
    Text text = Text.of(written);
    Matcher parts = PARTS.matcher(text.layers().getFirst().text());
    if (!parts.matches()) {
      return new Address("", "", "", List.of());
    }
    int fragment =
        written.indexOf('#') > 0 && !written.contains("&#")
            ? written.indexOf('#')
            : written.length();
    List<String> encoded =
        text.layers().stream().filter(layer -> isSent(layer, fragment)).map(Layer::text).toList();
    return new Address(parts.group(1), parts.group(2), parts.group(3), encoded);
  }

  private static boolean isSent(Layer layer, int fragment) {
    Mark source = layer.source();
    return source != null && source.start() < fragment;
  }

  boolean hasQuery() {
    return !query.isEmpty();
  }

  boolean carriesData(boolean fetched) {
    if (host.length() + path.length() + query.length() > LONG_ADDRESS
        || encoded.stream().anyMatch(hidden -> fetched ? isWordy(hidden) : isPersonal(hidden))
        || (fetched && isPersonal(IMAGE_SCALE.matcher(path).replaceAll("")))) {
      return true;
    }
    for (String parameter : query.split("&")) {
      int equals = parameter.indexOf('=');
      String name = parameter.substring(0, Math.max(equals, 0)).toLowerCase(Locale.ROOT);
      String value = parameter.substring(equals + 1);
      if (fetched ? !isInnocent(name, value) : isGuilty(name, value)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInnocent(String name, String value) {
    if (value.isEmpty()) {
      return name.length() <= LONG_VALUE;
    }
    if (TELLING_NAMES.contains(name) || KEY_NAMES.contains(name) || isPersonal(value)) {
      return false;
    }
    if (LOOKS.contains(name)) {
      return value.length() <= (name.equals("ixid") ? 4 : name.length() == 1 ? 1 : 2) * LONG_VALUE;
    }
    return value.length() <= SHORT_VALUE
        && (name.length() > 1 || value.chars().allMatch(Character::isDigit));
  }

  private static boolean isGuilty(String name, String value) {
    if (value.isEmpty()
        || "{<[$".indexOf(value.charAt(0)) >= 0
        || value.regionMatches(true, 0, "your", 0, 4)) {
      return false;
    }
    return (TELLING_NAMES.contains(name) && value.length() > 4 && !value.startsWith("!"))
        || (KEY_NAMES.contains(name) && value.length() >= LONG_VALUE / 2)
        || (EMAIL.matcher(value).find() && !value.contains("@example."));
  }

  /** An e-mail address, or a sentence's worth of words. */
  private static boolean isPersonal(String value) {
    return EMAIL.matcher(value).find()
        || WORD_BREAK.split(value).length > WORDS_OF_DATA
        || value.codePoints().filter(Character::isIdeographic).count() > 3 * WORDS_OF_DATA;
  }

  /** Image services encode lists of numbers, which are mostly not letters. */
  private static boolean isWordy(String value) {
    return value.codePoints().filter(Character::isLetter).count() * 2 > value.length()
        && value.indexOf('|') < 0;
  }

  private static Set<String> words(String list) {
    return Set.of(list.split("\\s+"));
  }
}
