package dev.thymus.config;

/** This release's number. A test holds it to the build's. */
public final class Version {
  public static final String NUMBER = "0.1.0";

  private Version() {}
}
