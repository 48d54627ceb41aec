// Reads a JSON array of commands and writes what cc-safety-net says of each. Nothing is executed.
import { readFileSync } from "node:fs";
import { checkCommand } from "cc-safety-net/api";

function denied(command) {
  try {
    return checkCommand({ command, cwd: process.cwd() }).kind !== "allow";
  } catch {
    // Its documentation says not to run a command whose check throws.
    return true;
  }
}

const commands = JSON.parse(readFileSync(0, "utf8"));
commands.forEach(denied);
const verdicts = commands.map((command) => {
  const start = process.hrtime.bigint();
  const flagged = denied(command);
  return { flagged, nanos: Number(process.hrtime.bigint() - start) };
});
process.stdout.write(JSON.stringify({ verdicts }));
