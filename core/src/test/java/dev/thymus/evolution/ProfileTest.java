package dev.thymus.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.genome.Style;
import dev.thymus.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfileTest {
  @Test
  void aWholeClauseStatesAPreference() {
    assertThat(Statements.in("Be brief").words()).isEqualTo("brief");
    assertThat(Statements.in("请用中文回答").words()).isEqualTo("chinese");
    assertThat(
            Statements.in("What is DNS? From now on, please reply in French and use bullet points.")
                .words())
        .isEqualTo("french bullets");
    assertThat(Statements.in("Be brief. No, be more detailed!").words()).isEqualTo("detailed");
    assertThat(Statements.in("In French, please, and be brief.").words()).isEqualTo("french brief");
  }

  @Test
  void aMentionStatesNothing() {
    for (String message :
        List.of(
            "Don't be brief.",
            "Translate \"hello, be brief, thanks\".",
            "How do I say cat in French?",
            "In French, how do I say cat?",
            "Write the label in English and in Spanish.",
            "Wie heißt das, auf Deutsch?",
            "My daughter can read and write Chinese.",
            "不要用中文回答",
            "A page. ".repeat(100) + "Be brief.")) {
      assertThat(Statements.in(message)).as(message).isEqualTo(Style.NONE);
    }
  }

  @Test
  void ratingsMoveWhatWasNotStatedSlowlyAndFade() {
    Profile profile = new Profile(JsonObject.EMPTY, 0);
    profile.state(Style.of("german formal"));
    profile.rate(profile.style(), 0);
    profile.rate(profile.style(), 0);
    assertThat(profile.style().words()).isEqualTo("german formal");
    profile.rate(profile.style(), 0);
    assertThat(profile.style().words()).isEqualTo("german brief formal");
    assertThat(new Profile(profile.save(), 60).style().words()).isEqualTo("german formal");
  }
}
