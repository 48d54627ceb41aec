package dev.thymus.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve MCP over HTTP, or over stdio, and the console.")
final class RunCommand implements Callable<Integer> {
  private final ThymusCommand top;

  @Option(
      names = "--stdio",
      description = "Serve the client that started this process, as default_principal.")
  boolean stdio;

  @Option(names = "--verbose", description = "Log more.")
  boolean verbose;

  RunCommand(ThymusCommand top) {
    this.top = top;
  }

  @Override
  public Integer call() throws InterruptedException {
    return stdio
        ? Serving.stdio(top.source(false), top.host, verbose)
        : Serving.http(top.source(true), top.host, verbose);
  }
}
