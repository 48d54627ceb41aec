package dev.thymus.cli;

import dev.thymus.config.Address;
import dev.thymus.config.Config;
import dev.thymus.config.ConfigSource;
import dev.thymus.mcp.inbound.StdioEndpoint;
import java.util.concurrent.CountDownLatch;

/** Runs a gateway until it is told to stop. */
final class Serving {
  private static final int HEAP_CHECK_MILLIS = 500;

  private Serving() {}

  static int stdio(ConfigSource source, Host host, boolean verbose) throws InterruptedException {
    Config config = source.load();
    config.access().principal(config.access().defaultPrincipal());
    try (Gateway gateway = start(config, host, verbose)) {
      gateway.startUpstreams();
      StdioEndpoint endpoint = gateway.serveStdio(host.in(), host.out());
      announceConsole(gateway, gateway.serveConsole(true));
      gateway.follow(source);
      endpoint.ended().await();
      endpoint.flush();
    }
    return 0;
  }

  static int http(ConfigSource source, Host host, boolean verbose) throws InterruptedException {
    Config config = source.load();
    boolean open =
        !config.access().keyRequired()
            || (config.models().served() && !config.models().keyRequired());
    if (open) {
      config.access().principal(config.access().defaultPrincipal());
    }
    try (Gateway gateway = start(config, host, verbose)) {
      boolean ownConsole = gateway.serveConsole(false);
      Address address = gateway.serveHttp();
      gateway.startUpstreams();
      gateway.follow(source);
      gateway
          .log()
          .info(
              "Policy: "
                  + (config.file() == null
                      ? "the starter's, as there is no configuration file"
                      : config.file()));
      if (open) {
        gateway
            .log()
            .warn(
                "keys are off: whoever reaches "
                    + address
                    + (config.access().keyRequired() ? "/v1" : "")
                    + " calls as "
                    + config.access().defaultPrincipal());
      }
      announceConsole(gateway, ownConsole);
      if (config.models().served()) {
        gateway.log().info("LLM gateway: " + address.url() + "/v1");
      }
      gateway.log().info("MCP endpoint: " + address.url() + "/mcp");
      if (host.terminal()) {
        Invitation.to(gateway, gateway.consoleUrl()).print(host);
      }
      untilStopped();
    }
    return 0;
  }

  /** A gateway that closes, and takes its children with it, however the process ends. */
  static Gateway start(Config config, Host host, boolean verbose) {
    Gateway gateway = new Gateway(config, host.err(), verbose);
    Runtime.getRuntime().addShutdownHook(new Thread(gateway::close));
    HeapBound heap = new HeapBound();
    gateway.loop().vertx().setPeriodic(HEAP_CHECK_MILLIS, _ -> heap.check());
    return gateway;
  }

  static void untilStopped() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  private static void announceConsole(Gateway gateway, boolean own) {
    gateway
        .log()
        .info(
            "Console: "
                + gateway.consoleUrl()
                + (own ? "" : " (shared with another process)")
                + " - sign in with `thymus open`");
  }
}
