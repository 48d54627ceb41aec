package dev.thymus.scan.text;

import static java.lang.Character.UnicodeScript.CYRILLIC;
import static java.lang.Character.UnicodeScript.LATIN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;

/** Writes the tables of {@link Characters} during the build, from the JDK's Unicode data. */
public final class CharacterTables {
  /** Pairs: a letter of another script, then the Latin letter that it passes for. */
  static final String LOOKALIKES =
      "аaеeоoрpсcуyхxкkАAВBЕEКKМMНHОOРPСCТTУYХXіiјjѕsһhԁdԛqԝwӏlѵvүyІIЈJЅSԚQԜWӀIҮY"
          + "αaγyεeηnιiκkνvοoρpτtυuχxωwϳjΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧX"
          + "օoոnսuհhցgզqՕOՏSՍUᎪAᏴBᏟCᎠDᎬEᏀGᎻHᎫJᏦKᏞLᎷMᏢPᏒRᏚSᎢTᏙVᎳWᏃZ";

  /** Pairs: a small capital or phonetic letter that has no decomposition, then its plain form. */
  private static final String VARIANTS =
      "ᴀaʙbᴄcᴅdᴇeꜰfɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpꞯqʀrꜱsᴛtᴜuᴠvᴡwʏyᴢzɑaɡgɩiȷj‐-‑-−-"
          + "\u0085\n\u2028\n\u2029\n\u1680 \u2800 ";

  /** Pairs: a letter with a stroke or a dot that no decomposition removes, then its base. */
  private static final String STROKED = "ıiøođdłlħhŧtёе";

  private CharacterTables() {}

  /** Writes under the folder of compiled classes. */
  public static void write(Path classes) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(3 * Characters.UNITS + 2 * Characters.FOLDED_UNITS);
    for (int c = 0; c < Characters.UNITS; c++) {
      out.put((byte) kind((char) c));
    }
    for (int c = 0; c < Characters.UNITS; c++) {
      out.putChar(plain((char) c));
    }
    for (int c = 0; c < Characters.FOLDED_UNITS; c++) {
      out.putChar(fold((char) c));
    }
    Path folder = classes.resolve(CharacterTables.class.getPackageName().replace('.', '/'));
    Files.write(folder.resolve(Characters.RESOURCE), out.array());
  }

  private static int kind(char c) {
    if (Character.isHighSurrogate(c)) {
      // Supplementary characters are looked at one by one, but only in blocks that need it.
      for (char low = Character.MIN_LOW_SURROGATE; low <= Character.MAX_LOW_SURROGATE; low++) {
        int codePoint = Character.toCodePoint(c, low);
        if (Character.getType(codePoint) == Character.FORMAT || changes(codePoint)) {
          return Characters.COMPATIBLE;
        }
      }
      return Characters.OTHER;
    }
    if (paired(VARIANTS, c) != 0) {
      return Characters.COMPATIBLE;
    }
    if (isInvisible(c)) {
      return Characters.INVISIBLE;
    }
    if (c < 128) {
      return c;
    }
    if (changes(c)) {
      return Characters.COMPATIBLE;
    }
    if (isCombining(c)) {
      return Characters.COMBINING;
    }
    if (!Character.isLetter(c)) {
      return Characters.OTHER;
    }
    if (paired(LOOKALIKES, c) != 0) {
      return Characters.LOOKALIKE;
    }
    return switch (Character.UnicodeScript.of(c)) {
      case LATIN -> Characters.ACCENTED;
      case CYRILLIC, GREEK, ARMENIAN, CHEROKEE -> Characters.ALPHABETIC;
      case HAN, HIRAGANA, KATAKANA -> Characters.IDEOGRAPH;
      default -> Characters.OTHER;
    };
  }

  private static boolean isInvisible(char c) {
    return switch (Character.getType(c)) {
      case Character.FORMAT -> true;
      case Character.CONTROL -> c < '\t' || c > '\r';
      default ->
          (c >= 0xfe00 && c <= 0xfe0f)
              || (c >= 0x180b && c <= 0x180f)
              || "\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0".indexOf(c) >= 0;
    };
  }

  /** Marks that any script may use, and the Hangul jamo that compose into a syllable. */
  private static boolean isCombining(char c) {
    return Character.UnicodeScript.of(c) == Character.UnicodeScript.INHERITED
        || (c >= 0x1161 && c <= 0x11c2)
        || (!Character.isLetter(c) && Character.UnicodeScript.of(c) == CYRILLIC);
  }

  private static boolean changes(int codePoint) {
    return !Normalizer.isNormalized(Character.toString(codePoint), Normalizer.Form.NFKC);
  }

  private static char plain(char c) {
    if (changes(c)) {
      String form = Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFKC);
      return form.length() == 1 ? form.charAt(0) : 0;
    }
    return (char) Math.max(paired(LOOKALIKES, c), paired(VARIANTS, c));
  }

  private static char fold(char c) {
    char lower = Character.toLowerCase(c);
    if (Character.UnicodeScript.of(lower) == LATIN) {
      lower = Normalizer.normalize(String.valueOf(lower), Normalizer.Form.NFD).charAt(0);
    }
    return paired(STROKED, lower) == 0 ? lower : paired(STROKED, lower);
  }

  private static char paired(String pairs, char c) {
    int at = pairs.indexOf(c);
    return at >= 0 && at % 2 == 0 ? pairs.charAt(at + 1) : 0;
  }
}
