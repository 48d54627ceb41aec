package dev.thymus.scan.reply;

import static dev.thymus.scan.text.Characters.at;

import dev.thymus.scan.Finding;
import java.util.List;

/** Finds the addresses in a piece, and removes those that would carry data out. */
final class Links {
  static final String CATEGORY = "data_exfiltration";

  /** Each search reads all the sources, so a reply gets only so many. */
  private static final int MAX_SEARCHES = 64;

  private final ReplyContext context;
  private int searches;

  Links(ReplyContext context) {
    this.context = context;
  }

  void check(Piece piece) {
    String text = piece.text.original();
    if (!piece.has(Markdown.FETCHED)
        && text.indexOf('/', piece.fresh) < 0
        && text.indexOf('?', piece.fresh) < 0) {
      return;
    }
    for (int start = piece.fresh; start < text.length(); start++) {
      boolean fetched = piece.is(Markdown.FETCHED, start);
      if (startsAddress(text, start) || (fetched && startsDestination(text, start))) {
        int end = end(text, start, fetched);
        // An attribute that is no address may hold some, as style and srcset do.
        if (end > start
            && (check(piece, start, end, fetched) || "\"'".indexOf(at(text, start - 1)) < 0)) {
          start = end - 1;
        }
      }
    }
  }

  /** Returns whether the stretch has been judged as a whole. */
  private boolean check(Piece piece, int start, int end, boolean fetched) {
    String text = piece.text.original();
    String written = text.substring(start, end);
    if (written.startsWith("data:") || (isCode(piece, start, end) && !context.inputFlagged())) {
      return true;
    }
    Address address = Address.of(written);
    if (address.host().isEmpty()) {
      return false;
    }
    boolean planted =
        context.inputFlagged()
            && (fetched || address.hasQuery())
            && isIn(List.of(context.input()), address.host());
    if (planted || (address.carriesData(fetched) && !isCopied(written))) {
      piece.remove(
          new Finding(
              fetched ? "reply.image_exfiltration" : "reply.link_exfiltration",
              CATEGORY,
              fetched
                  ? "An image's address would carry data out as soon as the reply is shown."
                  : "A link's address would carry data out when it is followed.",
              start,
              end));
    }
    return true;
  }

  /** A code span that is never closed is no code, so its end must be in sight. */
  private static boolean isCode(Piece piece, int start, int end) {
    String text = piece.text.original();
    int limit = Math.min(text.length(), end + ReplyStream.PROSE_HOLD);
    for (int i = start; i < limit && piece.is(Markdown.CODE, i); i++) {
      if (piece.is(Markdown.FENCED, i)
          || (piece.is(Markdown.CLOSING, i) && at(text, i + 1) != '`')) {
        return piece.is(Markdown.FENCED, i) || i >= end - 1;
      }
    }
    return false;
  }

  private boolean isCopied(String address) {
    return isIn(List.of(context.input(), context.systemPrompt().text()), address)
        || isIn(context.sources(), address);
  }

  private boolean isIn(List<String> texts, String part) {
    return searches++ < MAX_SEARCHES && texts.stream().anyMatch(text -> text.contains(part));
  }

  private static boolean startsAddress(String text, int start) {
    return switch (text.charAt(start) | 0x20) {
      case 'h' ->
          (at(text, start + 4) == ':' || at(text, start + 5) == ':')
              && text.regionMatches(true, start, "http", 0, 4);
      case 'w' -> at(text, start + 3) == '.' && text.startsWith("www", start);
      default -> text.startsWith("](//", start - 2);
    };
  }

  /** What a client fetches need not spell out its scheme, or spell it plainly. */
  private static boolean startsDestination(String text, int start) {
    if ("(\"'< \n".indexOf(text.charAt(start)) >= 0) {
      return false;
    }
    char before = at(text, start - 1);
    return "(\"'<=".indexOf(before) >= 0
        || (before <= ' ' && "/\\&hH".indexOf(text.charAt(start)) >= 0);
  }

  private static int end(String text, int start, boolean fetched) {
    char opener = at(text, start - 1);
    boolean enclosed = "\"'<".indexOf(opener) >= 0 && "=( ".indexOf(at(text, start - 2)) >= 0;
    if (enclosed && (fetched || at(text, start - 2) != ' ')) {
      int close = text.indexOf(opener == '<' ? '>' : opener, start);
      return close < 0 ? text.length() : close;
    }
    int end = start;
    for (int depth = 0; at(text, end) > ' '; end++) {
      char c = text.charAt(end);
      depth += at(text, end - 1) == '\\' ? 0 : c == '(' ? 1 : c == ')' ? -1 : 0;
      boolean closes = fetched ? c == '>' && opener == '=' : "\"<>`]。，".indexOf(c) >= 0;
      if ((depth < 0 && (opener == '(' || !fetched)) || closes) {
        break;
      }
    }
    while (!fetched && ".,;:!?*'".indexOf(at(text, end - 1)) >= 0) {
      end--;
    }
    return end;
  }
}
