// `pnpm bench [NAME…]` runs bench/NAME.bench.ts, or all that are free, each in a process of its own.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";

const SUFFIX = ".bench.ts";
const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);

// These call hosted models, which costs money.
const free = known.filter((name) => !name.endsWith("-live"));

const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`No benchmark is called "${unknown}"; choose from ${known.join(", ")}.`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${availableParallelism()} × ${cpus()[0]?.model}, ${memory} GiB, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : free) {
  console.log(`\n## ${name}`);
  const file = join(import.meta.dirname, name + SUFFIX);
  const { status } = spawnSync(process.execPath, ["--expose-gc", file], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
