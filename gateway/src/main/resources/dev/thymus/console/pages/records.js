// The records that match a filter, newest first: new ones arrive at the top, older ones on request.
import * as api from "./api.js";
import { button, h, list, show } from "./dom.js";
import { recordRow } from "./record.js";

const PAGE = 50;
const MOST_FOLLOWED = 500;

export function recordList(filter) {
  const rows = list("ol.records", "Searching…");
  const more = button("Older records", () => older(PAGE));
  more.hidden = true;
  let records = [];
  let newest;
  let next;
  let kept = MOST_FOLLOWED;
  let searching = false;

  function render() {
    rows.dataset.empty = next ? `Searching, back to record ${next}…` : "No records match.";
    show(
      rows,
      records,
      (record) => recordRow(record, !filter.conversation),
      (record) => record.seq,
    );
    more.hidden = !next;
  }

  /** The server searches for a moment at a time, so a rare match takes several requests. */
  async function older(count) {
    if (searching) return;
    const wanted = records.length + count;
    kept = Math.max(kept, wanted);
    searching = true;
    try {
      while (next && records.length < wanted && rows.isConnected) {
        const page = await api.get("audit", { ...filter, before: next });
        records.push(...page.records);
        next = page.next;
        render();
      }
    } finally {
      searching = false;
      render();
    }
  }

  async function refresh() {
    if (searching) return;
    const first = newest === undefined;
    const page = await api.get("audit", {
      ...filter,
      after: newest,
      limit: first ? PAGE : MOST_FOLLOWED,
    });
    if (searching) return;
    newest = page.last_record;
    // What was shown is dropped when a gap would part it from the new records.
    records = page.next ? page.records : [...page.records, ...records];
    next = page.next ?? next;
    if (records.length > kept) {
      records.length = kept;
      next = records.at(-1).seq;
    }
    render();
    if (next && records.length < PAGE) older(PAGE - records.length).catch(render);
  }

  return { element: h("div", rows, more), refresh };
}
