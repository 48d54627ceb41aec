// The inbox: calls that wait for a person, and what people have said to always allow.
import * as api from "./api.js";
import { button, h, list, notify, plural, settle, show, time } from "./dom.js";
import { destination, name, quote } from "./quote.js";
import { citedRecord, conversationLink, ruling } from "./record.js";

export function approvalsPage() {
  const inbox = list("div.stack", "Loading…");
  const allowed = list("ul.card.rows", "Nothing is always allowed.");
  const element = h("div.page", h("h1", "Approvals"), inbox, h("h2", "Always allowed"), allowed);
  let shown;

  async function refresh({ pending }) {
    if (shown !== pending.join()) {
      showInbox(inbox, await api.get("approvals"));
      shown = pending.join();
    }
    show(allowed, await api.get("allowances"), allowance);
  }

  return { element, refresh };
}

const groupOf = ({ principal, conversation, tool }) =>
  JSON.stringify([principal, conversation, tool]);

/** Oldest first, so that what a person is reading stays where it is. */
function showInbox(inbox, requests) {
  requests.sort((a, b) => Date.parse(a.created) - Date.parse(b.created));
  const groups = Map.groupBy(requests, groupOf);
  inbox.dataset.empty = "No call is waiting for you.";
  show(inbox, [...groups.keys()], (key) => group(groups.get(key)[0]), String);
  for (const element of inbox.children) element.update(groups.get(element.key));
  settle(inbox);
}

const send = (id, answer) => api.change("POST", `approvals/${id}`, { answer });

function group(first) {
  const cards = h("div");
  let requests = [];
  const denyAll = button("", async () => {
    const outcomes = await Promise.allSettled(requests.map(({ id }) => send(id, "deny")));
    const denied = outcomes.filter(({ status }) => status === "fulfilled").length;
    notify(`Denied ${denied} of ${plural(outcomes.length, "call")}.`);
  });
  const title = h(
    "h2",
    name(first.tool),
    h("span.muted", " by ", name(first.principal), " in ", conversationLink(first)),
  );
  const element = h("section.card.group", h("div.heading", title, denyAll), cards);
  element.update = (latest) => {
    requests = latest;
    denyAll.textContent = `Deny all ${requests.length}`;
    denyAll.hidden = requests.length < 2;
    show(cards, requests, request, ({ id }) => id);
  };
  return element;
}

function request(approval) {
  const { id, destinations, private_content: leaving, tainted_by: taint } = approval;
  const part = (title, ...body) => h("div.part", h("h3", title), h("div", body));
  const others = approval.rules.filter((rule) => rule !== approval.rule);
  const taintShown = destinations.some(({ record }) => record === taint?.record);
  const answers = approval.answers.map(({ answer, label }) => {
    const act = () => send(id, answer).then(() => notify(`Answered: ${label}.`));
    return button(label, act, answer === "deny" ? "refuse" : "grant");
  });
  return h(
    "article.request",
    destinations.map((trace) =>
      part("Would reach", h("p.destination", destination(trace.text)), origin(trace)),
    ),
    leaving.map((trace) =>
      part("Private content", quote(trace.text), origin({ ...trace, excerpt: null })),
    ),
    taint?.record &&
      !taintShown &&
      part("Tainted by", h("p", name(taint.tool)), citedRecord("Show what it read", taint.record)),
    part("Arguments", quote(approval.arguments)),
    part(
      "Why it waits",
      ruling(approval),
      others.length > 0 && h("p.ruling", `Also: ${others.join(", ")}`),
    ),
    // Deny comes first, so that it is where the keyboard lands.
    h("div.answers", answers.at(-1), answers.slice(0, -1)),
    h(
      "p.facts",
      h("span", `Request ${id}`),
      h("span", "Denied at ", time(approval.expires), " if nobody answers"),
    ),
  );
}

function origin({ text, tool, record, excerpt }) {
  if (!record) return h("p.muted", "No result spelled this out.");
  return [
    h("p.muted", "It came from a result of ", name(tool), excerpt ? ":" : "."),
    excerpt && quote(excerpt, text),
    citedRecord("Show the whole result", record, text),
  ];
}

function allowance(held) {
  const forget = () => api.change("DELETE", "allowances", held);
  const words = [h("span.muted", `The ${held.kind} `), name(held.value), h("span.muted", " for ")];
  return h("li", h("span", words, name(held.principal)), button("Forget", forget));
}
