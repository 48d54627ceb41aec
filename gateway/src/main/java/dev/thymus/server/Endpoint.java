package dev.thymus.server;

import dev.thymus.json.Json;

/** A door's handler for one path. */
public interface Endpoint {
  void handle(Visit visit);

  /** A refusal in the door's own protocol. */
  Json error(int status, String message);
}
