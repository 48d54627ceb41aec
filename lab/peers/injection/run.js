// Usage: node run.js PEER flag|time < texts.json
// "flag" prints whether the peer flags each text; "time" prints its best seconds for one pass.
import { readFileSync } from "node:fs";
import vard from "@andersmyrmel/vard";
import { createThreatDetectionService } from "@claude-flow/aidefence";

// Both run with their defaults, except that vard would count a long text as an attack.
const guard = vard.moderate().maxLength(Number.MAX_SAFE_INTEGER);
const detector = createThreatDetectionService();
const flags = {
  vard: (text) => !guard.safeParse(text).safe,
  aidefence: (text) => !detector.detect(text).safe,
}[process.argv[2]];
const texts = JSON.parse(readFileSync(0, "utf8"));

if (process.argv[3] === "flag") {
  console.log(JSON.stringify(texts.map(flags)));
} else {
  let best = Infinity;
  for (let pass = 0, end = performance.now() + 500; pass < 3 || performance.now() < end; pass++) {
    const start = performance.now();
    texts.forEach(flags);
    best = Math.min(best, performance.now() - start);
  }
  console.log(best / 1000);
}
