// How the upstreams are, as the process that serves the console sees them.
import { badge, h, list, plural, show } from "./dom.js";
import { name, quote } from "./quote.js";

export function upstreamsPage() {
  const rows = list("ul.card.rows", "The configuration names no upstreams.");
  const note = "As seen by the process that serves this console. Other processes run their own.";
  return {
    element: h("div.page", h("h1", "Upstreams"), h("p.muted", note), rows),
    refresh: (status) => show(rows, status.upstreams, row),
  };
}

function row({ name: upstream, principal, ready, problem, revision, tools }) {
  const state =
    ready === undefined
      ? badge("none", "not started here")
      : badge(ready ? "allow" : "deny", ready ? "ready" : "down");
  return h(
    "li",
    h(
      "div",
      h("p", h("strong", name(upstream)), principal && [" for ", name(principal)], " ", state),
      problem && quote(problem),
    ),
    ready && h("span.facts", h("span", plural(tools, "tool")), h("span", `MCP ${revision}`)),
  );
}
