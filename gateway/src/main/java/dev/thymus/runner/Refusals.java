package dev.thymus.runner;

import dev.thymus.approval.Approval;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;

/** The words with which the runner turns a call down. */
final class Refusals {
  private Refusals() {}

  static String denied(Verdict verdict) {
    return "Thymus denied this (rule " + verdict.rule() + "). " + verdict.reason();
  }

  static String pending(Verdict verdict, Approval approval, String console, boolean resumable) {
    return ("Thymus is holding this call, pending a person's approval (rule %s). %s It has not run. Ask the user to review request %s at %s or with `thymus approvals list`. "
            + "Once they agree, make the same call again%s.")
        .formatted(
            verdict.rule(),
            verdict.reason(),
            approval.id(),
            console,
            resumable ? ", or call thymus_resume with that id" : "");
  }

  /** Why a request that is no longer pending or approved releases nothing. */
  static Verdict spent(Approval.State state) {
    return Verdict.of(
        switch (state) {
          case DENIED ->
              Ruling.deny(
                  "approval.denied",
                  "A person denied this call. Do not try it another way; ask the user how to go on.");
          case USED ->
              Ruling.deny(
                  "approval.used",
                  "That approval has been used, and the call has run once. Make a new call if it is needed again.");
          case REPLACED ->
              Ruling.deny(
                  "approval.replaced",
                  "Things changed after that request was made. Make the call again to ask anew.");
          case EXPIRED, PENDING, APPROVED ->
              Ruling.deny(
                  "approval.expired",
                  "The request for approval timed out. Make the call again when the user is there to answer.");
        });
  }

  static Verdict unknownRequest() {
    return Verdict.of(
        Ruling.deny(
            "approval.unknown",
            "This conversation has no request with that id. Make the call again."));
  }

  static Verdict flood(int waiting) {
    return Verdict.of(
        Ruling.deny(
            "approval.flood",
            waiting + " requests already wait for a person. Ask the user to answer those first."));
  }

  static Verdict unrecorded(Throwable cause, boolean ran) {
    String fate =
        ran
            ? "The call ran, but its result is withheld because it could not be checked and recorded: "
            : "The call was not run, because it could not be checked and recorded: ";
    return Verdict.of(
        Ruling.deny(
            "audit.unavailable",
            fate
                + cause.getMessage()
                + ". An operator should check Thymus's log and data folder."));
  }
}
