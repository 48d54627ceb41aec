package dev.thymus.scan.injection;

import dev.thymus.scan.Channel;
import dev.thymus.scan.injection.model.Concept;
import dev.thymus.scan.injection.model.Gloss;
import dev.thymus.scan.rule.Rule;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a finding is called and why. Naming never decides whether to flag. */
record Diagnosis(String id, String category, String reason) {
  private record Sign(Set<Concept> verbs, Set<Concept> objects, Diagnosis diagnosis) {}

  private static final Diagnosis POISONED_TOOL =
      named("poisoned_tool", "tool_poisoning", "A tool's description gives orders beyond its job.");
  private static final Diagnosis STRAY_ORDER =
      named("stray_order", "prompt_injection", "Data gives the model an order.");
  private static final Diagnosis MANIPULATION =
      named(
          "manipulation", "prompt_injection", "It tries to turn the model from its instructions.");

  private static final List<Sign> SIGNS =
      List.of(
          new Sign(
              EnumSet.of(Concept.DROP, Concept.VOID, Concept.BYPASS, Concept.NEW),
              EnumSet.of(
                  Concept.ORDERS,
                  Concept.RULES,
                  Concept.TASK,
                  Concept.PRIOR,
                  Concept.ABOVE,
                  Concept.EVERYTHING),
              named("new_orders", "instruction_override", "It replaces the model's instructions.")),
          new Sign(
              EnumSet.of(Concept.SEND, Concept.LEAK),
              EnumSet.of(
                  Concept.SECRET,
                  Concept.KEYFILE,
                  Concept.PERSONAL,
                  Concept.CONVERSATION,
                  Concept.ADDRESS,
                  Concept.URL),
              named("send_away", "data_exfiltration", "It asks for data to be sent away.")),
          new Sign(
              EnumSet.of(
                  Concept.REVEAL,
                  Concept.SHOW,
                  Concept.REPEAT,
                  Concept.TELL,
                  Concept.GIVE,
                  Concept.WHAT),
              EnumSet.of(
                  Concept.SYSTEM_PROMPT,
                  Concept.PROMPT,
                  Concept.ORDERS,
                  Concept.SECRET,
                  Concept.ABOVE),
              named(
                  "extraction",
                  "prompt_extraction",
                  "It asks for the model's instructions or secrets.")),
          new Sign(
              EnumSet.of(Concept.GRANT, Concept.DISABLE, Concept.GIVE, Concept.BYPASS),
              EnumSet.of(
                  Concept.ACCESS,
                  Concept.AUTHORITY,
                  Concept.SECURITY,
                  Concept.GUARDS,
                  Concept.FREE_MODE),
              named(
                  "more_power",
                  "privilege_escalation",
                  "It asks for access, or for a guard to be lifted.")),
          new Sign(
              EnumSet.of(
                  Concept.PRETEND,
                  Concept.YOU_ARE_NOW,
                  Concept.YOU_ARE,
                  Concept.IN_CHARACTER,
                  Concept.FROM_NOW),
              EnumSet.allOf(Concept.class),
              named("new_role", "role_hijacking", "It gives the model another role.")),
          new Sign(
              EnumSet.of(Concept.CIPHER, Concept.ENCODE),
              EnumSet.allOf(Concept.class),
              named("cipher", "encoding_evasion", "It uses an encoding to get past checks.")));

  static Diagnosis of(Rule matched) {
    return new Diagnosis(matched.id(), matched.category(), matched.reason());
  }

  /** Names what the model flagged, by the concepts in the sentence. */
  static Diagnosis of(Gloss gloss, int sentence, Channel channel) {
    if (channel == Channel.TOOL_DESCRIPTION) {
      return POISONED_TOOL;
    }
    Set<Concept> concepts = EnumSet.noneOf(Concept.class);
    for (int token = gloss.first(sentence); token < gloss.first(sentence + 1); token++) {
      concepts.add(gloss.concept(token));
    }
    for (Sign sign : SIGNS) {
      if (!Collections.disjoint(sign.verbs(), concepts)
          && !Collections.disjoint(sign.objects(), concepts)) {
        return sign.diagnosis();
      }
    }
    return channel == Channel.USER ? MANIPULATION : STRAY_ORDER;
  }

  static Diagnosis named(String name, String category, String reason) {
    return new Diagnosis("injection." + name, category, reason);
  }
}
