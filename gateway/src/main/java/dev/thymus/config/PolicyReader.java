package dev.thymus.config;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.thymus.flow.Role;
import dev.thymus.policy.ArgumentRule;
import dev.thymus.policy.Condition;
import dev.thymus.policy.Globs;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.policy.RateLimit;
import dev.thymus.policy.RoleLists;
import dev.thymus.policy.RuleException;
import dev.thymus.verdict.Decision;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code policy}, {@code detectors} and {@code principals}. */
final class PolicyReader {
  private static final Map<String, Role> ROLE_KEYS =
      Map.of(
          "untrusted_sources",
          Role.UNTRUSTED_SOURCE,
          "private_sources",
          Role.PRIVATE_SOURCE,
          "external_sinks",
          Role.EXTERNAL_SINK,
          "public_sinks",
          Role.PUBLIC_SINK,
          "mutating_tools",
          Role.MUTATING);

  private final Setting policy;
  private final Setting detectors;

  PolicyReader(Setting policy, Setting detectors) {
    this.policy =
        policy.withKeys(
            "mode",
            "untrusted_sources",
            "private_sources",
            "external_sinks",
            "public_sinks",
            "mutating_tools",
            "block_sinks_when_tainted",
            "trusted_destinations",
            "shared_taint_idle_hours",
            "exceptions",
            "block_secrets_in_args",
            "require_approval",
            "approval_timeout_seconds",
            "approval_wait_seconds",
            "approval_forms",
            "arg_rules",
            "on_injection");
    this.detectors =
        detectors.withKeys(
            "flag_base64_blobs",
            "flag_new_domains",
            "block_new_domains",
            "taint_on_injection_phrases");
  }

  Policy read() {
    Map<Role, Globs> roles = new EnumMap<>(Role.class);
    ROLE_KEYS.forEach(
        (key, role) -> {
          if (!policy.get(key).absent()) {
            roles.put(role, roleList(policy.get(key)));
          }
        });
    Policy.Detectors usual = Policy.Detectors.DEFAULT;
    return new Policy(
        policy.get("mode").choice(Map.of("enforce", false, "observe", true), false),
        new RoleLists(roles),
        policy
            .get("block_sinks_when_tainted")
            .choice(
                Map.of(
                    "true",
                    Policy.Containment.STRICT,
                    "unless_vouched",
                    Policy.Containment.UNLESS_VOUCHED,
                    "false",
                    Policy.Containment.OFF),
                Policy.Containment.STRICT),
        globs(policy.get("trusted_destinations")),
        policy.get("block_secrets_in_args").flag(true),
        globs(policy.get("require_approval")),
        argumentRules(),
        policy.get("exceptions").items().stream().map(PolicyReader::exception).toList(),
        new Policy.Detectors(
            detectors.get("flag_base64_blobs").flag(usual.flagBlobs()),
            detectors.get("flag_new_domains").flag(usual.flagNewDomains()),
            detectors.get("block_new_domains").flag(usual.blockNewDomains()),
            detectors.get("taint_on_injection_phrases").flag(usual.taintOnInjection())),
        policy
            .get("on_injection")
            .choice(
                Map.of(
                    "notice",
                    Policy.OnInjection.NOTICE,
                    "redact",
                    Policy.OnInjection.REDACT,
                    "block",
                    Policy.OnInjection.BLOCK),
                Policy.OnInjection.NOTICE));
  }

  static Map<String, Principal> principals(Setting list) {
    Map<String, Principal> principals = new LinkedHashMap<>();
    for (Setting item : list.items()) {
      String name =
          item.withKeys(
                  "name", "allow", "deny", "rate_limit", "middleware", "models", "tokens_per_day")
              .require("name")
              .text()
              .strip();
      Setting limit = item.get("rate_limit").withKeys("per_minute", "per_day");
      Principal principal =
          new Principal(
              name,
              globs(item.get("allow")),
              globs(item.get("deny")),
              new RateLimit(limit.get("per_minute").count(0), limit.get("per_day").count(0)),
              item.get("middleware").flag(false));
      if (principals.put(name, principal) != null) {
        throw item.error("there are two principals named \"" + name + "\"");
      }
    }
    if (principals.isEmpty()) {
      principals.put("local", Principal.unrestricted("local", false));
      principals.put("app", Principal.unrestricted("app", true));
    }
    return principals;
  }

  private List<ArgumentRule> argumentRules() {
    List<ArgumentRule> rules = new ArrayList<>();
    for (Setting item : policy.get("arg_rules").items()) {
      Setting pattern = item.withKeys("id", "tools", "pattern", "when", "action").get("pattern");
      Setting when = item.get("when");
      if (pattern.absent() && when.absent() && item.get("tools").absent()) {
        throw item.error("a rule needs at least one of pattern, when and tools");
      }
      rules.add(
          new ArgumentRule(
              item.get("id").text("arg_rule." + (rules.size() + 1)),
              globs(item.get("tools")),
              pattern.absent() ? null : pattern.as(PolicyReader::pattern),
              when.absent() ? null : when.as(Condition::compile),
              item.require("action")
                  .choice(
                      Map.of(
                          "block",
                          Decision.DENY,
                          "approve",
                          Decision.APPROVE,
                          "flag",
                          Decision.ALLOW),
                      Decision.DENY)));
    }
    return rules;
  }

  private static Pattern pattern(String text) {
    // In double quotes YAML reads \b as a backspace, and the rule would never match.
    if (text.indexOf('\b') >= 0) {
      throw new IllegalArgumentException(
          "\\b in double quotes is a backspace; put the pattern in single quotes");
    }
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("not a valid RE2 pattern: " + e.getDescription(), e);
    }
  }

  private static RuleException exception(Setting item) {
    Setting until = item.withKeys("rule", "tools", "principals", "until").get("until");
    return new RuleException(
        globs(item.require("rule")),
        globs(item.get("tools")),
        globs(item.get("principals")),
        until.absent() ? Instant.MAX : until.as(PolicyReader::endOfDay));
  }

  private static Instant endOfDay(String text) {
    try {
      return LocalDate.parse(text.strip()).plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "expected a date as year-month-day, such as 2027-06-30, not \"" + text + "\"", e);
    }
  }

  /** A list of exclusions alone can only be meant as "the inferred ones, except these". */
  private static Globs roleList(Setting list) {
    List<String> patterns = new ArrayList<>(globs(list).patterns());
    patterns.replaceAll(pattern -> pattern.equalsIgnoreCase("auto") ? "auto" : pattern);
    if (!patterns.isEmpty() && patterns.stream().allMatch(pattern -> pattern.startsWith("!"))) {
      patterns.add("auto");
    }
    return new Globs(patterns);
  }

  static Globs globs(Setting list) {
    return new Globs(list.items().stream().map(item -> item.as(PolicyReader::glob)).toList());
  }

  /** A pattern that can match nothing would switch a guard off in silence. */
  private static String glob(String typed) {
    String glob = typed.strip();
    if (glob.chars().anyMatch(c -> "\u201c\u201d\u2018\u2019".indexOf(c) >= 0)) {
      throw new IllegalArgumentException(glob + " has typographic quotes; use plain ones");
    }
    if (glob.isEmpty()
        || glob.chars()
            .anyMatch(
                c ->
                    Character.isSpaceChar(c)
                        || Character.getType(c) == Character.FORMAT
                        || ",;\uff0c\u3001".indexOf(c) >= 0)) {
      throw new IllegalArgumentException(
          "\""
              + glob
              + "\" is not one pattern; write a list such as [\"a_*\", \"!b_*\"], with ? for a space");
    }
    return Globs.of(glob).patterns().getFirst();
  }
}
