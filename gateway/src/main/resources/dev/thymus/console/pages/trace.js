// The trace: conversations beside their records.
import * as api from "./api.js";
import { badge, button, h, list, notify, route, show, time } from "./dom.js";
import { name } from "./quote.js";
import { citedRecord, conversationLink } from "./record.js";
import { recordList } from "./records.js";

const CONVERSATIONS = 30;
const DECISIONS = { "": "Any", deny: "Denied", approve: "Held", allow: "Allowed" };

export function tracePage(query) {
  const chosen = query.conversation
    ? { principal: query.principal, conversation: query.conversation }
    : null;
  const conversations = conversationList(chosen);
  const state = h("div");
  const results = h("div");
  let records;

  function filterBy(filter) {
    records = recordList(filter);
    results.replaceChildren(records.element);
  }

  function onFilter(values) {
    history.replaceState(null, "", route("trace", { ...values, ...chosen }));
    filterBy({ ...values, ...chosen });
    records.refresh().catch((error) => notify(error.message));
  }

  async function showState() {
    const found = await api.get("conversation", chosen).catch((error) => {
      if (error.status !== 404) throw error;
    });
    const keyOf = ({ tainted_by, private_from, taint_source }) =>
      JSON.stringify([tainted_by, private_from, taint_source?.id, taint_source?.tainted_by]);
    show(state, found ? [found] : [], stateCard, keyOf);
  }

  filterBy(query);
  const title = chosen
    ? [name(chosen.conversation), h("span.muted", " of "), name(chosen.principal ?? "")]
    : "All activity";
  return {
    element: h(
      "div.trace",
      h("section", h("h1", title), state, filters(query, chosen, onFilter), results),
      conversations.element,
    ),
    refresh: () => Promise.all([records.refresh(), conversations.refresh(), chosen && showState()]),
  };
}

function conversationList(chosen) {
  const items = list("ul.conversations", "No conversations yet.");
  let limit = CONVERSATIONS;
  const more = button("More conversations", () => {
    limit *= 2;
    return refresh();
  });
  more.hidden = true;

  function item({ principal, conversation, tainted, last_call }) {
    const current = principal === chosen?.principal && conversation === chosen?.conversation;
    const link = h(
      "a",
      { href: route("trace", { principal, conversation }), ariaCurrent: current ? "true" : null },
      name(conversation),
      h("span.facts", name(principal), time(last_call), tainted && badge("taint", "tainted")),
    );
    return h("li", link);
  }

  async function refresh() {
    const found = await api.get("conversations", { limit });
    show(items, found, item);
    more.hidden = found.length < limit;
  }

  const all = h(
    "a.all",
    { href: route("trace"), ariaCurrent: chosen ? null : "true" },
    "All activity",
  );
  return { element: h("aside", h("h2", "Conversations"), all, items, more), refresh };
}

function stateCard({ principal, conversation, tainted, private_from, taint_source: source }) {
  async function reset() {
    const warning = "Clear the taint? Do so only if the agent no longer holds what it read.";
    if (!confirm(warning)) return;
    const after = await api.change("POST", "reset", { principal, conversation });
    notify(after.taint_source ? "Reset. It still sees another conversation's taint." : "Reset.");
  }

  const cited = (lead, { tool, record }) =>
    h("div", h("p", lead, name(tool)), citedRecord("Show what it read", record));
  const elsewhere = source && !tainted && ["through ", conversationLink(source), ", "];
  return h(
    "div.card.state",
    h(
      "div",
      source
        ? cited([badge("taint", "tainted"), " ", elsewhere, "by "], source.tainted_by)
        : h("p", badge("allow", "clean"), " It has read nothing untrusted."),
      private_from && cited("Holds private content from ", private_from),
    ),
    (tainted || private_from) && button("Reset", reset),
  );
}

function filters(query, chosen, onFilter) {
  const field = (key, label, placeholder) =>
    h(
      "label",
      label,
      h("input", { name: key, value: query[key] ?? "", placeholder, type: "search" }),
    );
  const options = Object.entries(DECISIONS).map(([value, label]) =>
    h("option", { value, selected: value === (query.decision ?? "") }, label),
  );
  const form = h(
    "form.filters",
    { role: "search" },
    h("label", "Verdict", h("select", { name: "decision" }, options)),
    field("tool", "Tool", "mail_*"),
    field("rule", "Rule", "flow.*"),
    !chosen && field("principal", "Principal", "any"),
  );
  let typing;
  form.oninput = () => {
    clearTimeout(typing);
    const apply = () => form.isConnected && onFilter(Object.fromEntries(new FormData(form)));
    typing = setTimeout(apply, 250);
  };
  form.onsubmit = (event) => event.preventDefault();
  return form;
}
