package dev.thymus.checkpoint;

import dev.thymus.verdict.Ruling;

/**
 * Stops calls to a tool whose definition has changed, or is poisoned, until a person accepts it.
 */
final class PinStage {
  private PinStage() {}

  static void call(Event.Call call, Reading reading) {
    if (call.withheld()) {
      String tool = call.tool().name();
      reading.rule(
          Ruling.deny(
              "pin.withheld",
              "The definition of %s has changed or looks poisoned. A person can review it in the console, or with `thymus tools accept %s`."
                  .formatted(tool, tool)));
    }
  }
}
