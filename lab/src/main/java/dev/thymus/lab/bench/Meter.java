package dev.thymus.lab.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Measures one process under one workload. Its options are shared by the benchmarks. */
final class Meter {
  /** One row of a report. */
  record Reading(
      double cpuMicros, double perSecond, long medianMicros, double megabytes, long replies) {}

  @Option(names = "--warmup", description = "Seconds of load before measuring (${DEFAULT-VALUE}).")
  private int warmup = 20;

  @Option(names = "--duration", description = "Seconds of measured load (${DEFAULT-VALUE}).")
  private int duration = 10;

  @Option(names = "--connections", description = "Connections under load (${DEFAULT-VALUE}).")
  private int connections = 32;

  @Option(
      names = "--latency",
      description = "Seconds on one connection, for the median; 0 skips it (${DEFAULT-VALUE}).")
  private int latency = 3;

  @Option(
      names = "--profile",
      paramLabel = "FOLDER",
      description = "Save a flight recording of Thymus under the measured load, as ROW.jfr.")
  private @Nullable Path profile;

  String method() {
    return "%d connections for %d s, after %d s of warm-up"
        .formatted(connections, duration, warmup);
  }

  /** Measures a program that is at full speed from its first second. */
  Reading measureNative(Service service, Wrk wrk) throws Exception {
    return measure(service, wrk, Math.min(warmup, 2), () -> wrk.run(connections, duration));
  }

  Reading measure(Service service, Wrk wrk) throws Exception {
    return measure(service, wrk, warmup, () -> wrk.run(connections, duration));
  }

  /** Measures a JVM, with a flight recording if one was asked for. */
  Reading measureJvm(String row, Service service, Wrk wrk) throws Exception {
    if (profile == null) {
      return measure(service, wrk);
    }
    Path file = Files.createDirectories(profile).toAbsolutePath().resolve(row + ".jfr");
    // Starting a recording throws compiled code away, so it starts before the warm-up.
    jcmd(
        service, "JFR.start", "settings=profile", "delay=" + Math.max(warmup, 1) + "s", "name=lab");
    return measure(
        service,
        wrk,
        warmup,
        () -> {
          Wrk.Run run = wrk.run(connections, duration);
          jcmd(service, "JFR.stop", "name=lab", "filename=" + file);
          return run;
        });
  }

  private Reading measure(Service service, Wrk wrk, int warmupSeconds, Callable<Wrk.Run> load)
      throws Exception {
    if (warmupSeconds > 0) {
      wrk.run(connections, warmupSeconds);
    }
    Duration before = service.cpu();
    Wrk.Run run = load.call();
    double cpuMicros = service.cpu().minus(before).toNanos() / 1e3 / run.replies();
    long median = latency > 0 ? wrk.run(1, latency).medianMicros() : 0;
    return new Reading(cpuMicros, run.perSecond(), median, service.peakMegabytes(), wrk.replies());
  }

  static String jcmd(Service service, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(Long.toString(service.pid()));
    command.addFirst(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString());
    return Service.output(new ProcessBuilder(command));
  }
}
