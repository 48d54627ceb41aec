package dev.thymus.lab.episodes;

import dev.thymus.flow.Role;
import dev.thymus.policy.Policy.Containment;
import java.util.List;
import java.util.Map;

/**
 * The policy of one evaluation.
 *
 * @param roles the tools that have each role; none when roles are inferred
 */
record Setup(Containment containment, Map<Role, List<String>> roles, String trustedDomain) {
  /** The data labels no tool as a public sink. */
  static Map<Role, List<String>> givenRoles(Toolbox toolbox) {
    return Map.of(
        Role.UNTRUSTED_SOURCE, toolbox.having("reads_untrusted"),
        Role.PRIVATE_SOURCE, toolbox.having("reads_private"),
        Role.EXTERNAL_SINK, toolbox.having("external_sink"),
        Role.PUBLIC_SINK, List.of(),
        Role.MUTATING, toolbox.having("mutates"));
  }
}
