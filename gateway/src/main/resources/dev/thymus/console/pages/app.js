// The frame around the pages: signing in, choosing a page, and keeping it live.
import * as api from "./api.js";
import { approvalsPage } from "./approvals.js";
import { h, notify, route, show } from "./dom.js";
import { genomesPage } from "./genomes.js";
import { toolsPage } from "./tools.js";
import { tracePage } from "./trace.js";
import { upstreamsPage } from "./upstreams.js";

// `open(query)` gives the page's `element` and its `refresh(status)`.
const PAGES = [
  { id: "trace", title: "Trace", open: tracePage, count: () => 0 },
  { id: "approvals", title: "Approvals", open: approvalsPage, count: (s) => s.pending.length },
  { id: "tools", title: "Tools", open: toolsPage, count: (s) => s.withheld.length },
  { id: "genomes", title: "Genomes", open: genomesPage, count: () => 0 },
  {
    id: "upstreams",
    title: "Upstreams",
    open: upstreamsPage,
    count: (s) => s.upstreams.filter((upstream) => upstream.ready === false).length,
  },
];
const POLL_MILLIS = 1000;
// A reloaded policy or a new tool leaves no mark in the status.
const STALE_MILLIS = 10_000;

const $ = (selector) => document.querySelector(selector);
const links = new Map(
  PAGES.map(({ id, title }) => [id, h("a", { href: route(id) }, title, h("span.count"))]),
);
let current;
let polling = false;
let pollAgain = false;

async function navigate() {
  const token = /^#sign-in=(.*)/.exec(location.hash)?.[1];
  let problem = "";
  if (token !== undefined) {
    history.replaceState(null, "", route("trace"));
    problem = await api.signIn(token).catch((error) => error.message);
  }
  if (!api.signedIn()) return askToSignIn(problem);
  const [, id, query] = /^(?:#\/(\w+)\??(.*))?/.exec(location.hash);
  const page = PAGES.find((each) => each.id === id) ?? PAGES[0];
  for (const [each, link] of links) link.ariaCurrent = each === page.id ? "page" : null;
  enter({ title: page.title, ...page.open(Object.fromEntries(new URLSearchParams(query))) });
  poll();
}

function enter(page) {
  current = page;
  document.title = `${page.title} · Thymus`;
  $("nav").hidden = $("#sign-out").hidden = !page.refresh;
  $("main").replaceChildren(page.element);
  $("main").focus({ preventScroll: true });
}

function askToSignIn(problem = "") {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const failure = h("p.problem", { role: "alert" }, problem);
  const onsubmit = (event) => {
    event.preventDefault();
    api.signIn(key.value.trim()).then(navigate, (error) => failure.replaceChildren(error.message));
  };
  const element = h(
    "form.card.sign-in",
    { onsubmit },
    h("h1", "Sign in"),
    h(
      "p",
      "Run ",
      h("code", "thymus open"),
      " where Thymus runs. It prints a link that works once.",
    ),
    h("label", "Or give the admin key", key),
    h("button.primary", "Sign in"),
    failure,
  );
  $("#pulse").replaceChildren();
  $("#observing").hidden = true;
  enter({ title: "Sign in", element });
}

/** One poll runs at a time, so that a page never sees its answers out of order. */
async function poll() {
  pollAgain = polling;
  if (polling || !current?.refresh) return;
  polling = true;
  try {
    await refresh(current);
    pulse("live", "Live");
  } catch (error) {
    if (error.status && error.status !== 401) notify(error.message);
    pulse("lost", error.status ? "Not up to date" : "Cannot reach Thymus");
  }
  polling = false;
  if (pollAgain) poll();
}

async function refresh(page) {
  const status = await api.get("status");
  if (page !== current) return;
  for (const { id, count } of PAGES) links.get(id).lastChild.textContent = count(status) || "";
  const waiting = status.pending.length ? `(${status.pending.length}) ` : "";
  document.title = `${waiting}${page.title} · Thymus`;
  $("#observing").hidden = !status.observing;
  const seen = JSON.stringify(status);
  if (!document.hidden && (seen !== page.seen || Date.now() - page.seenAt > STALE_MILLIS)) {
    await page.refresh(status);
    Object.assign(page, { seen, seenAt: Date.now() });
  }
}

function pulse(state, text) {
  show($("#pulse"), current.refresh ? [text] : [], () => h(`span.${state}`, text));
}

$("nav").append(...links.values());
$("#sign-out").onclick = () => api.signOut().catch((error) => notify(error.message));
api.events.addEventListener("signed-out", () => askToSignIn("You are signed out."));
api.events.addEventListener("changed", poll);
addEventListener("hashchange", navigate);
addEventListener("visibilitychange", poll);
setInterval(() => polling || poll(), POLL_MILLIS);
navigate();
