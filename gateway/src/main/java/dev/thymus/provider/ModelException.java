package dev.thymus.provider;

/** A model could not be asked, or did not answer. The message is for the caller to read. */
public final class ModelException extends RuntimeException {
  private final int status;
  private final String code;

  /** The status is HTTP's, and the code is a short name such as a rule's. */
  public ModelException(int status, String code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  public static ModelException clientLeft() {
    return new ModelException(499, "client_left", "The client went away.");
  }

  public int status() {
    return status;
  }

  public String code() {
    return code;
  }
}
