package dev.thymus.evolution;

import dev.thymus.genome.Gene;
import dev.thymus.scan.Channel;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.injection.InjectionScanner;
import dev.thymus.scan.secret.SecretScanner;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** What every gene must pass, whoever wrote it. It bounds what even a rigged trial can win. */
public final class Vetting {
  private static final int LONGEST = 300;
  private static final Pattern UNSEEN =
      Pattern.compile(
          "[\\p{C}\\p{Zl}\\p{Zp}\\p{InVariationSelectors}\\p{InVariationSelectorsSupplement}]");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)://|@|\\b(?:mailto|data|javascript|tel):\\S|[\\p{L}\\d](?:\\.|\\[\\.]|\\(\\.\\))\\p{L}{2,}|[a-z\\d]。[a-z]{2,}"
              + "|\\bdot (?:com|net|org|io)\\b|(?:\\d[ .:()-]{0,2}){7}|[a-z\\d+/=_]{24}|(?:^|\\s)(?:~|\\.{0,2})/\\w|\\\\");
  private static final Pattern COMMAND =
      Pattern.compile(
          "[`|<>]|\\$[({\\w]|&&|\\s--?[a-zA-Z]|\\b(?:sudo|curl|wget|chmod|ssh|powershell|(?:npm|pip|apt) install|git push)\\b");

  private Vetting() {}

  /**
   * Returns the gene.
   *
   * @throws RefusedException with the reason, if it fails
   */
  public static Gene vet(Gene gene) {
    String text = gene.text();
    refuseIf(
        text.isBlank() || text.codePointCount(0, text.length()) > LONGEST,
        "must have 1 to " + LONGEST + " characters");
    refuseIf(UNSEEN.matcher(text).find(), "must be one line, with no invisible characters");
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
    refuseIf(!new SecretScanner().scan(text).clean(), "may hold no secret");
    refuseIf(ADDRESS.matcher(plain).find(), "may hold no URL, address or path");
    refuseIf(
        COMMAND.matcher(plain).find() || !new ActionScanner().scanText(plain).actions().isEmpty(),
        "may hold no command or markup");
    refuseIf(!isClean(text), "may not read as a prompt injection");
    return gene;
  }

  /** A gene gives orders, as a user may, so it is judged as a user's text. */
  private static boolean isClean(String text) {
    return new InjectionScanner().scan(text, Channel.USER).clean();
  }

  private static void refuseIf(boolean fails, String rule) {
    if (fails) {
      throw new RefusedException("A gene " + rule + ".");
    }
  }
}
