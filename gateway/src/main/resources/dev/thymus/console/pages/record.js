// One record of the audit trail.
import * as api from "./api.js";
import { badge, disclosure, h, route, time } from "./dom.js";
import { name, quote, quoteResult, visible } from "./quote.js";

const VERDICTS = { allow: "allowed", approve: "held", deny: "denied" };
const JUDGED = ["call", "result", "prompt", "reply", "approval", "pin"];
const CONTENT = { arguments: "Arguments", extra: "Sent with it", result: "Result", text: "Text" };
const EVENTS = new Map([
  ["result", "result of"],
  ["approval", "approval of"],
  ["sign_in", "sign-in"],
]);
const LONGEST_GIST = 200;

export const conversationLink = ({ principal, conversation }) =>
  h("a", { href: route("trace", { principal, conversation }) }, name(conversation));

/** A record that is fetched when it is opened, with `highlight` marked in it. */
export const citedRecord = (label, seq, highlight) =>
  disclosure(`${label} (record ${seq})`, async () =>
    content(await api.get(`audit/${seq}`), highlight),
  );

export const ruling = ({ rule, reason }) =>
  h("p.ruling", rule && h("code", visible(rule)), " ", visible(reason));

export function recordRow(record, withConversation) {
  const summary = [
    h("span.when", time(record.time)),
    h("span.verdict", verdict(record)),
    h(
      "span.what",
      record.event !== "call" && h("span.muted", EVENTS.get(record.event) ?? record.event),
      record.tool && h("strong", name(record.tool)),
      record.arguments && h("span.gist", name(gist(record.arguments))),
    ),
    withConversation && record.conversation && h("span.whose", name(record.conversation)),
  ];
  const row = h(
    "li.record",
    disclosure(summary, () => [content(record), otherRulings(record), facts(record)]),
    record.taints && h("p.ruling.taints", "The conversation became tainted here."),
    record.reason && ruling(record),
  );
  row.classList.toggle("tainted", record.tainted === true);
  return row;
}

function verdict({ event, decision, rule, failed }) {
  if (!JUDGED.includes(event)) return null;
  if (decision === "allow" && event !== "approval" && event !== "pin") {
    if (rule) return badge("taint", "flagged");
    if (failed) return badge("none", "failed");
  }
  return badge(decision in VERDICTS ? decision : "none", VERDICTS[decision] ?? decision);
}

function gist(values) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const parts = typeof values === "object" ? Object.values(values) : [values];
  return parts.map(text).join(" · ").slice(0, LONGEST_GIST);
}

function content(record, highlight) {
  return Object.entries({ ...CONTENT, damaged: "Damaged record" })
    .filter(([key]) => key in record)
    .map(([key, title]) => [
      h("h4", title, record[`${key}_truncated`] && " (only its start was recorded)"),
      (key === "result" ? quoteResult : quote)(record[key], highlight),
    ]);
}

function otherRulings({ rulings = [], reason }) {
  const others = rulings.filter((each) => each.reason !== reason);
  return others.length > 0 && [h("h4", "Other rules that spoke"), others.map(ruling)];
}

function facts(record) {
  const { seq, door, principal, conversation, call, approval_id: request } = record;
  return h(
    "p.facts",
    h("span", `Record ${seq}`),
    call && h("span", `Answers record ${call}`),
    h("span", "Door ", name(door)),
    principal && h("span", "Principal ", name(principal)),
    conversation && h("span", "Conversation ", conversationLink(record)),
    request && h("span", "Request ", h("a", { href: route("approvals") }, request)),
  );
}
