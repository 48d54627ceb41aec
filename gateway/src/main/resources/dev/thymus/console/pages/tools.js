// Each tool's roles and why it has them, and the definitions that wait to be accepted.
import * as api from "./api.js";
import { badge, button, h, list, notify, settle, show } from "./dom.js";
import { name, quote, visible } from "./quote.js";

const TONES = {
  untrusted_source: "taint",
  private_source: "allow",
  external_sink: "deny",
  public_sink: "deny",
  mutating: "approve",
};

export function toolsPage() {
  const withheld = h("div.stack");
  const rows = list("ul.card.rows.tools", "Loading…");
  const search = h("input", { type: "search", placeholder: "name or role", oninput: render });
  let tools = [];

  function render() {
    const wanted = search.value.trim().toLowerCase().replaceAll(" ", "_");
    const matches = (tool) =>
      [tool.name, ...tool.roles.map(({ role }) => role)].join().toLowerCase().includes(wanted);
    rows.dataset.empty = tools.length ? "No tool matches." : "No upstream has offered a tool yet.";
    show(rows, tools.filter(matches), toolRow);
  }

  async function refresh() {
    tools = await api.get("tools");
    if (
      show(
        withheld,
        tools.filter((tool) => tool.withheld),
        withheldCard,
      )
    )
      settle(withheld);
    render();
  }

  const filter = h("div.filters", h("label", "Find a tool", search));
  return { element: h("div.page", h("h1", "Tools"), withheld, filter, rows), refresh };
}

function withheldCard(tool) {
  const accept = () =>
    api.change("POST", "pins", { hash: tool.hash }).then(() => notify("Accepted."));
  const line = (text) => h(text.startsWith("+") ? "ins" : "del", visible(text));
  return h(
    "section.card.withheld",
    h("h2", name(tool.name), " ", badge("deny", "withheld")),
    h("p", visible(tool.withheld), " Agents can neither see nor call it until you accept it."),
    h("blockquote.difference", tool.difference.map(line)),
    h("div.answers", button("Accept this definition", accept, "grant")),
  );
}

function toolRow(tool) {
  const roles = tool.roles.map(({ role, reason }) =>
    h("p", badge(TONES[role], role.replace("_", " ")), " ", h("span.muted", visible(reason))),
  );
  return h(
    "li",
    h(
      "div",
      h("p", h("strong", name(tool.name)), " ", tool.withheld && badge("deny", "withheld")),
      tool.description && quote(tool.description),
    ),
    h("div", roles.length ? roles : h("p.muted", "No role: it neither taints nor sends.")),
  );
}
