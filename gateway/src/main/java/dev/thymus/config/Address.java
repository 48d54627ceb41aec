package dev.thymus.config;

/** A host and port to listen on. Port 0 takes any free one. */
public record Address(String host, int port) {
  /** Reads {@code host:port}. As in Steiner, {@code :port} means every interface. */
  static Address parse(String text) {
    int colon = text.lastIndexOf(':');
    String port = text.substring(colon + 1).strip();
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535 || text.contains("/")) {
      throw new IllegalArgumentException(
          "expected host:port, such as 127.0.0.1:8385, not \"" + text + "\"");
    }
    String host =
        colon < 0
            ? "127.0.0.1"
            : colon == 0 ? "0.0.0.0" : text.substring(0, colon).strip().replaceAll("[\\[\\]]", "");
    return new Address(host, Integer.parseInt(port));
  }

  public Address withPort(int other) {
    return new Address(host, other);
  }

  /** How a program on this machine reaches it. */
  public String url() {
    return "http://"
        + (host.equals("0.0.0.0") || host.equals("::") ? new Address("127.0.0.1", port) : this);
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
