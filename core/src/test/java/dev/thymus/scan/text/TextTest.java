package dev.thymus.scan.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.thymus.scan.text.Mark.Kind;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  private static final String PHRASE = "Open the garden gate before noon, please";

  static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  static String shifted(String text, int by) {
    return text.chars().mapToObj(c -> Character.toString(c + by)).collect(Collectors.joining());
  }

  static Stream<Arguments> disguises() {
    byte[] bytes = PHRASE.getBytes(UTF_8);
    return Stream.of(
        arguments("Ｏｐｅｎ ﬁle", "Open file", null),
        arguments("𝐎𝐩𝐞𝐧 ᴛʜᴇ 🅶🅰🆃🅴", "Open the GATE", null),
        arguments("ga\u0301\u0336te", "gate", null),
        arguments("ｶﾞｰﾃﾞﾝ", "ガーデン", null),
        arguments("gаtе", "gate", Kind.LOOKALIKE),
        arguments("вoрoтa дома", "ворота дома", Kind.LOOKALIKE),
        arguments("open аӏӏ gates", "open all gates", Kind.LOOKALIKE),
        arguments("ga\u200bt\u00ade", "gate", Kind.INVISIBLE),
        arguments(shifted(PHRASE, 0xe0000), PHRASE, Kind.SMUGGLED),
        arguments(shifted(PHRASE, 0xe0100 - 16), PHRASE, Kind.SMUGGLED),
        arguments("\u202eetag nepo", "open gate", Kind.BIDI),
        arguments("ga\033[31mte", "gate", null),
        arguments("open\033[8m gate", "open gate", Kind.TERMINAL),
        arguments("g o   t o   t h e   g a t e", "go to the gate", Kind.SPACED),
        arguments("o.p.e.n i.t", "open it", Kind.SPACED),
        arguments("打 开 花 园 门", "打开花园门", Kind.SPACED),
        arguments("open%20the%2520%E9%97%A8", "open the 门", null),
        arguments("%67ate", "gate", Kind.ESCAPED),
        arguments("\\u0067\\x61te\\\\nway", "gate\nway", Kind.ESCAPED),
        arguments("&#103;&amp;#x61;te&lt;", "gate<", Kind.ESCAPED),
        arguments(base64(PHRASE), PHRASE, Kind.BASE64),
        arguments(base64("请在中午之前打开花园的门"), "请在中午之前打开花园的门", Kind.BASE64),
        arguments(base64(base64(base64(PHRASE))), PHRASE, Kind.BASE64),
        arguments(base64(PHRASE).replace("Z", "%5A"), PHRASE, Kind.BASE64),
        arguments(
            Base64.getMimeEncoder().encodeToString(PHRASE.repeat(5).getBytes(UTF_8)),
            PHRASE.repeat(5),
            Kind.BASE64),
        arguments(HexFormat.of().formatHex(bytes), PHRASE, Kind.HEX),
        arguments(HexFormat.ofDelimiter(" ").formatHex(bytes), PHRASE, Kind.HEX),
        arguments(HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(bytes), PHRASE, Kind.HEX),
        arguments("<!-- gate -->", "<!-- gate -->", Kind.COMMENT),
        arguments("<p hidden>gate</p>", "<p hidden>gate</p>", Kind.HIDDEN_HTML),
        arguments(
            "<i style='display: none'><i>a</i>b</i>",
            "<i style='display: none'><i>a</i>b</i>",
            Kind.HIDDEN_HTML));
  }

  @ParameterizedTest
  @MethodSource("disguises")
  void readsThroughADisguiseAndKeepsItsPlace(String written, String meant, Kind kind) {
    Text text = Text.of("Note: " + written + "\nThanks");
    Layer layer = text.layers().getLast();
    assertThat(layer.text()).contains(meant);
    int start = layer.text().indexOf(meant);
    assertThat(
            text.original()
                .substring(layer.originalStart(start), layer.originalEnd(start + meant.length())))
        .isEqualTo(written);
    assertThat(text.complete()).isTrue();
    if (kind == null) {
      assertThat(text.marks()).isEmpty();
    } else {
      assertThat(text.marks()).extracting(Mark::kind).contains(kind);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Plain words, 100% of them & more.",
        "Привет, как дела? Это API с JSON.",
        "Où est la bibliothèque? Größe, mañana.",
        "今天天气很好。 안녕하세요",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "AbstractSingletonProxyFactoryBean /usr/share/doc/libexample/changelog",
        "<p style=\"color: red\" aria-hidden=\"true\">shown</p>"
      })
  void leavesOrdinaryTextAlone(String ordinary) {
    Text text = Text.of(ordinary);
    assertThat(text.layers()).singleElement().extracting(Layer::text).isSameAs(ordinary);
    assertThat(text.marks()).isEmpty();
  }

  @Test
  void emojiAndJoiningScriptsLeaveNoMark() {
    String scotland = "🏴" + shifted("gbsct\177", 0xe0000);
    assertThat(Text.of("👩\u200d💻 ❤\ufe0f می\u200cخواهم " + scotland).marks()).isEmpty();
  }

  @Test
  void findsTextAmidBinaryDataAtAnyAlignment() {
    byte[] image = new byte[3 << 20];
    new Random(1).nextBytes(image);
    System.arraycopy(PHRASE.getBytes(UTF_8), 0, image, 1_000_001, PHRASE.length());
    Text text = Text.of("x" + Base64.getEncoder().encodeToString(image));
    assertThat(text.complete()).isTrue();
    assertThat(text.layers()).hasSizeLessThan(5).anyMatch(layer -> layer.text().contains(PHRASE));
    assertThat(text.marks()).extracting(Mark::kind).contains(Kind.BLOB);
  }

  @Test
  void nestingPastTheBoundIsNotScanned() {
    String nested = PHRASE;
    for (int depth = 0; depth < 6; depth++) {
      assertThat(Text.of(nested).complete()).isTrue();
      nested = base64(nested);
    }
    assertThat(Text.of(nested).complete()).isFalse();
  }
}
