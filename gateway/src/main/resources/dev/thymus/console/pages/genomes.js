// Genomes: what has been measured, the running trial, the lineage, and what waits for a person.
import * as api from "./api.js";
import { badge, button, h, list, notify, plural, route, settle, show, time } from "./dom.js";
import { plot } from "./plot.js";
import { name, visible } from "./quote.js";
import { conversationLink } from "./record.js";

const number = (value) => Number(value.rawJSON ?? value);
const percent = (value) => `${Math.round(number(value) * 100)}%`;
const whole = (value) => `${Math.round(number(value))}`;
const MEASURES = [
  ["satisfaction", "Satisfaction", percent],
  ["task_success", "Task success", percent],
  ["tokens", "Tokens", whole],
  ["latency_ms", "Latency, ms", whole],
  ["interventions", "Interventions", percent],
];
const DRIFT_TONES = { alarm: "deny", stable: "allow", unknown: "none" };
const MOVE_TONES = {
  promoted: "allow",
  confirmed: "allow",
  alarm: "deny",
  rolled_back: "deny",
  waiting: "approve",
};

const mean = (measure, format) => (measure.count ? format(measure.mean) : "unknown");

export function genomesPage({ principal, genome }) {
  return genome ? genomePage({ principal, genome }) : listPage();
}

function listPage() {
  const rows = list("ul.card.rows", "No genomes yet. The first request that names one makes it.");
  const row = (each) =>
    h(
      "li",
      h(
        "a",
        { href: route("genomes", { principal: each.principal, genome: each.genome_id }) },
        name(each.genome_id),
      ),
      h(
        "p.facts",
        standing(each),
        h("span", `Satisfaction ${mean(each.fitness.satisfaction, percent)}`),
      ),
    );
  const refresh = async () => show(rows, await api.get("genomes"), row);
  return { element: h("div.page", h("h1", "Genomes"), rows), refresh };
}

function standing({ principal, health, drift, evolution, interactions }) {
  return [
    health.status !== "ok" && badge("deny", health.status),
    badge(DRIFT_TONES[drift.status], `drift: ${drift.status}`),
    h("span", "Principal ", name(principal)),
    h("span", `Generation ${evolution.generation}`),
    h("span", plural(interactions, "interaction")),
  ];
}

function genomePage(which) {
  const [measured, waiting, trial] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const lineage = list("ul.card.rows", "Loading…");
  const unrated = list("ul.card.rows", "No recent conversation is unrated.");
  const history = list("ul.card.rows", "Nothing yet. Trials start once the genome has been rated.");
  const act = (path, fields) =>
    api
      .change("POST", path, { ...which, ...fields })
      .then((done) => notify(done.impact ?? done.map(({ reason }) => reason).join(" ")));

  async function refresh() {
    const genome = await api.get("genome", which);
    const { evolution } = genome;
    const versions = genome.lineage.toReversed().map((version) => ({
      ...version,
      live: version.version === evolution.version && {
        genes: evolution.genes,
        generation: evolution.can_roll_back && evolution.generation,
      },
    }));
    const changes = [
      show(measured, [genome], fitnessCard),
      show(waiting, evolution.waiting, (candidate) => waitingCard(candidate, act)),
      show(trial, evolution.trial ? [[evolution.trial, genome.evidence]] : [], trialCard),
      show(lineage, versions, (version) => versionRow(version, act)),
    ];
    if (changes[1] || changes[3]) settle(element);
    show(unrated, genome.unrated, (each) => unratedRow({ ...each, ...which }, act));
    show(history, genome.history.toReversed(), moveRow);
  }

  const element = h(
    "div.page",
    h("h1", "Genome ", name(which.genome)),
    waiting,
    h("div.pair", measured, trial),
    h("h2", "Lineage"),
    lineage,
    h("h2", "Rate a conversation"),
    unrated,
    h("h2", "History"),
    history,
  );
  return { element, refresh };
}

function difference({ added = [], removed = [] }) {
  const line = (tag, sign) => (gene) => h(tag, `${sign} ${gene.kind}: `, visible(gene.text));
  const lines = [...removed.map(line("del", "-")), ...added.map(line("ins", "+"))];
  return lines.length > 0 && h("blockquote.difference", lines);
}

function fitnessCard(genome) {
  const points = genome.satisfaction.map((point) => point.map(number));
  const rules = [0, 0.5, 1].map((y) => [y, percent(y)]);
  const figure = ([key, title, format]) =>
    h(
      "div",
      h("dt", title),
      h(
        "dd",
        mean(genome.fitness[key], format),
        h("span.muted", ` (n = ${genome.fitness[key].count})`),
      ),
    );
  return h(
    "section.card.panel",
    h("h2", "Fitness"),
    h("p.facts", standing(genome)),
    points.length > 1
      ? plot("Satisfaction over time", points, rules, "ratings")
      : h("p.muted", "There are too few ratings to plot."),
    h("dl.figures", MEASURES.map(figure)),
  );
}

function trialCard([trial, evidence]) {
  const probation = trial.source === "probation";
  const rival = probation ? "parent" : "candidate";
  const points = [1, ...evidence].map((value, i) => [i, Math.log(Math.max(number(value), 0.01))]);
  const rules = [0.05, 1, trial.wins_at].map((value) => [Math.log(value), `${value}`]);
  const side = (title, { satisfaction }) =>
    `${title} ${mean(satisfaction, percent)} of ${satisfaction.count}`;
  return h(
    "section.card.panel",
    h("h2", probation ? "Probation " : "Trial ", !probation && badge("none", trial.source)),
    h(
      "p.facts",
      h("span", side("Live", trial.incumbent)),
      h("span", side(probation ? "Parent" : "Candidate", trial.challenger)),
    ),
    plot(`Evidence that the ${rival} is better`, points, rules, "ratings"),
    h(
      "p",
      `Evidence for the ${rival} is ${number(trial.evidence).toFixed(2)}, and it wins at ${trial.wins_at}. `,
      h(
        "strong",
        trial.ratings_needed
          ? `About ${plural(trial.ratings_needed, "more rating")} needed.`
          : "It ends at the next review.",
      ),
    ),
    difference(trial),
  );
}

function waitingCard(candidate, act) {
  const answer = (word) => () => act(`candidates/${candidate.id}`, { answer: word });
  return h(
    "section.card.panel",
    h("h2", "A candidate waits for you"),
    h("p", "A model wrote it from users' notes. Check that it holds nothing of theirs."),
    difference(candidate),
    h(
      "div.answers",
      button("Approve for trial", answer("approve"), "grant"),
      button("Reject", answer("reject")),
    ),
  );
}

function versionRow({ version, parent, live, was_live: wasLive, ...edit }, act) {
  const rollBack = () => act("rollback", { generation: live.generation });
  return h(
    "li",
    h(
      "div",
      h(
        "p",
        h("strong", `Version ${version} `),
        live ? badge("allow", "live") : badge("none", wasLive ? "was live" : "candidate"),
        parent > 0 && h("span.muted", ` from version ${parent}`),
        live && h("span.muted", `, with ${plural(live.genes.length, "gene")}`),
      ),
      difference(edit),
    ),
    live?.generation && button("Roll back", rollBack, "grant"),
  );
}

function unratedRow(each, act) {
  const rate = (satisfied) => () => act(`ratings/${each.interaction}`, { satisfied });
  return h(
    "li",
    h("p.facts", time(each.time), conversationLink(each)),
    h("span.answers", button("Good", rate(true)), button("Bad", rate(false))),
  );
}

function moveRow(move) {
  return h(
    "li",
    h(
      "div",
      h("p", badge(MOVE_TONES[move.move] ?? "none", move.move.replace("_", " ")), " ", move.reason),
      (move.source !== "probation" || move.move === "rolled_back") && difference(move),
      h(
        "p.facts",
        time(move.time),
        move.ratings > 0 &&
          h(
            "span",
            `Evidence ${number(move.evidence).toFixed(2)} after ${plural(move.ratings, "rating")}`,
          ),
        move.drift &&
          h("span", `From ${percent(move.drift.baseline)} to ${percent(move.drift.recent)}`),
        h("span", `Record ${move.record}`),
      ),
    ),
  );
}
