package dev.thymus.evolution;

import dev.thymus.json.Json;

/** Real numbers in JSON. */
final class Reals {
  private Reals() {}

  static double read(Json json, String key) {
    return json.get(key) instanceof Json.Numeral(String digits) ? Double.parseDouble(digits) : 0;
  }

  static double shown(double value) {
    return Math.rint(value * 1000) / 1000;
  }
}
