package dev.thymus.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thymus.scan.Finding;
import dev.thymus.scan.JsonText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class JsonTest {
  @Property(seed = "1", tries = 300)
  void anyStringComesBackAsItWasEvenIfItIsNotValidUnicode(
      @ForAll @Size(max = 30) List<Short> units) {
    String text =
        units.stream()
            .map(unit -> String.valueOf((char) (unit % 3 == 0 ? 0xd800 + (unit & 0x7ff) : unit)))
            .collect(Collectors.joining());
    Json value = Json.object("k", text, "list", List.of(text + "😀"));

    assertThat(Json.parse(value.toBytes())).isEqualTo(value);
  }

  @Test
  void numbersAndKeyOrderAreKept() {
    String text = "{\"z\":1.10,\"a\":[-0,1E+400,123456789012345678901234567890],\"m\":null}";

    assertThat(Json.parse(text)).hasToString(text);
  }

  @Test
  void aLargeObjectIsPassedOnAsItWasReadOnlyWhileItIsUnchangedAndOnOneLine() {
    String inner = "{ \"text\": \"\\u0041" + "a".repeat(300) + "\", \"e\": {} }";
    Json outer =
        Json.parse(" {\"first\":[" + inner + "," + inner + "], \"second\": " + inner + " }");

    assertThat(Json.array(1, outer.get("first"), 2).toBytes())
        .asString(UTF_8)
        .isEqualTo("[1,[" + inner + "," + inner + "],2]");
    assertThat(outer.child("second").without("e").toBytes())
        .asString(UTF_8)
        .isEqualTo("{\"text\":\"A" + "a".repeat(300) + "\"}");
    assertThat(outer.toString()).doesNotContain(" ", "\\u0041");
    assertThat(Json.parse(inner.replace(", ", ",\n")).toBytes())
        .asString(UTF_8)
        .doesNotContain("\n");
  }

  @Test
  void whatIsAmbiguousIsRefused() {
    String many =
        IntStream.range(0, 50).mapToObj(i -> "\"k" + i + "\":0,").collect(Collectors.joining());
    for (String bad :
        List.of(
            "{\"a\":1,\"\\u0061\":2}",
            "{" + many + "\"k7\":1}",
            "{} {}",
            "",
            "[".repeat(201) + "]".repeat(201),
            "{'a':1}")) {
      assertThatThrownBy(() -> Json.parse(bad)).as(bad).isInstanceOf(MalformedJsonException.class);
    }
  }

  @Test
  void spansOfTheJoinedTextAreReplacedInWhicheverStringsTheyCover() {
    JsonText joined = JsonText.of(Json.parse("{\"key\":\"one two\",\"n\":[1234,\"three\"]}"));
    int two = joined.text().indexOf("two");
    int number = joined.text().indexOf("1234");
    List<Finding> spans =
        List.of(span(number, number + 7), span(two, two + 3), span(two + 1, two + 2), span(0, 1));

    assertThat(joined.replace(spans, _ -> "#"))
        .hasToString("{\"#ey\":\"one #\",\"n\":[\"#\",\"#ree\"]}");
  }

  private static Finding span(int start, int end) {
    return new Finding("rule", "category", "reason", start, end);
  }
}
