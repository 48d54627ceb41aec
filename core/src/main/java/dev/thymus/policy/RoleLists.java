package dev.thymus.policy;

import dev.thymus.flow.Role;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.flow.role.RoleInference;
import java.util.EnumMap;
import java.util.Map;

/**
 * The operator's five role lists. A role without a list is inferred, as if its list were {@code
 * [auto]}.
 */
public record RoleLists(Map<Role, Globs> lists) {
  public static final RoleLists AUTO = new RoleLists(Map.of());

  public Roles rolesOf(Tool tool) {
    Roles inferred = RoleInference.infer(tool);
    Map<Role, String> reasons = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      Globs list = lists.get(role);
      boolean auto = list == null || (list.patterns().contains("auto") && !list.excludes(tool));
      // A glob such as web_* is meant for a server's tools, not for the listing of them.
      if (list != null && tool.kind() != Tool.Kind.SERVER && list.matches(tool)) {
        reasons.put(role, "the policy lists it");
      } else if (auto && inferred.has(role)) {
        reasons.put(role, inferred.reasons().get(role));
      }
    }
    return new Roles(reasons, inferred.conduct());
  }
}
