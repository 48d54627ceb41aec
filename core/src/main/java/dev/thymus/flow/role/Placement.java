package dev.thymus.flow.role;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct.Output;
import dev.thymus.flow.Role;
import java.util.EnumMap;
import java.util.Map;

/** A tool's roles while evidence is still adding to them. Nothing takes a role away. */
final class Placement {
  final Map<Role, String> reasons = new EnumMap<>(Role.class);
  Act act = Act.UNKNOWN;
  Act verb = Act.UNKNOWN;
  Output output = Output.DOCUMENT;
  boolean local;

  void add(String reason, Role... roles) {
    for (Role role : roles) {
      reasons.putIfAbsent(role, reason);
    }
  }
}
