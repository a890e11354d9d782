// One pass over a long queue on the local forge: reading the issues, then deciding who starts.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { admit, type Pass, type QueuedIssue, readDeclarations } from "@nightloom/admission";
import { openForge } from "@nightloom/forge";
import { createRepository, scratchFolder, writeFiles } from "@nightloom/testkit";
import { figure, target } from "./report.ts";

const WORKERS = 50;
const repo = "shop";

const PROSE = `The total is wrong when a discount applies to an item that is then removed from the cart.

1. Add two items, and enter a discount code.
2. Remove the first item.

\`\`\`
AssertionError: expected 1799 to be 1999
    at total (src/cart.ts:41)
\`\`\`

> It also happens on the checkout page.

The discount should be worked out again whenever the cart changes.`;

function issueFile(number: number): string {
  const area = `packages/p${number % 400}`;
  const lanes = [
    `File lane: \`${area}/src/f${number}.ts\`, \`${area}/test/f${number}.test.ts\``,
    `## Write lane\n- \`${area}/src/m${number}/\`\n- CHANGELOG.md`,
    `**File lane:** ${area}/docs/**/*.md`,
  ];
  const extras = [`Depends on: #${number - 1}`, `Parent: #${1 + (number % 97)}`, "Model: @deep"];
  const labels = `[ready-for-agent${number % 20 === 0 ? ", priority:high" : ""}]`;
  const body = [PROSE, lanes[number % 4], extras[number % 11]].filter(Boolean).join("\n\n");
  return `---\ntitle: Mend total ${number}\nlabels: ${labels}\n---\n${body}\n`;
}

function timed<T>(work: () => T): [number, T] {
  const start = performance.now();
  const result = work();
  return [performance.now() - start, result];
}

/** The middle of several timings, so that one garbage collection does not decide. */
function usualTime(work: () => unknown): number {
  const times = Array.from({ length: 15 }, () => timed(work)[0]);
  return times.sort((a, b) => a - b)[7] as number;
}

function heapUsed(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

async function readQueue(folder: string) {
  const forge = await openForge({
    kind: "local",
    url: join(folder, repo),
    issues: join(folder, "issues"),
    stateDir: folder,
  });
  const queued: QueuedIssue[] = [];
  let parsing = 0;
  for (const { number, labels, body } of (await forge.listQueued("ready-for-agent")).issues) {
    const comments = await forge.listComments(number);
    const [time, declarations] = timed(() => readDeclarations({ body, comments }));
    parsing += time;
    queued.push({ repo, issue: number, labels, declarations, estimate: 0.4 });
  }
  return { queued, parsing };
}

async function measure(count: number) {
  const folder = scratchFolder();
  try {
    createRepository(join(folder, repo), { "README.md": "# Shop\n" });
    for (let number = 1; number <= count; number++) {
      writeFiles(folder, { [`issues/${number}-total.md`]: issueFile(number) });
    }
    const before = heapUsed();
    const start = performance.now();
    const { queued, parsing } = await readQueue(folder);
    const reading = performance.now() - start;
    const pass: Pass = { queued, limits: { workers: WORKERS, runSpend: 5 }, budgetLeft: 100 };
    const { admitted, held } = admit(pass);
    const memory = heapUsed() - before;
    const accounted = new Set([...admitted, ...held].map(({ issue }) => issue)).size;
    const deciding = usualTime(() => admit(pass));
    // The worst case: workers are free, but every lane is taken, so every issue keeps its own.
    const pullRequests = [{ repo, issue: count + 1, lane: ["packages/"] }];
    const onLanes = queued.filter(({ declarations }) => declarations?.lane);
    const jammed = usualTime(() => admit({ ...pass, queued: onLanes, pullRequests }));
    return { count, reading, parsing, deciding, jammed, memory, accounted, admitted: admitted.length };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await measure(1000); // Warms up the compiler.
const [small, large] = [await measure(1000), await measure(10_000)];
for (const { count, reading, parsing, deciding, jammed, memory, accounted, admitted } of [small, large]) {
  console.log(`${count} queued issues, ${WORKERS} workers`);
  figure("reading", `${reading.toFixed(0)} ms, of which declarations ${parsing.toFixed(0)} ms`);
  figure("deciding", `${deciding.toFixed(1)} ms; with every lane taken, ${jammed.toFixed(1)} ms`);
  figure("memory held", `${(memory / 2 ** 20).toFixed(1)} MiB`);
  figure("admitted", `${admitted}`);
  target("share of issues admitted or held", accounted / count, { atLeast: 1 });
  target("deciding ÷ reading", deciding / reading, { atMost: 0.1 });
  target("the same with every lane taken", jammed / reading, { atMost: 0.1 });
}

console.log("Ten times the issues (linear is 10, quadratic 100)");
target("time of a pass", (large.reading + large.deciding) / (small.reading + small.deciding), { atMost: 20 });
target("time of the decision", large.deciding / small.deciding, { atMost: 20 });
target("memory", large.memory / small.memory, { atMost: 20 });

const STARTS = ["", "File lane: ", "**File lane: a", "Model: a/", "Depends on: ", "## Write lane\n- "];
const FILLERS = [
  ...[
    "> ",
    "- ",
    "1. ",
    " ",
    "\t",
    "\n",
    "`",
    "` ",
    "*",
    "**a ",
    "_",
    "(",
    "[a](",
    "{a,",
    "{a,b}",
    "a/",
    "a.b ",
    "../",
  ],
  ...[
    "<!--",
    "a <!-- -->",
    "<pre ",
    "<a>\n\n",
    "```\n",
    "#1 ",
    "1",
    "\n- a.b",
    "\nFile lane:",
    "\n- Parent:",
    "\\",
  ],
  ...[`${"(".repeat(500)}a.b${")".repeat(500)} `, `${"?".repeat(1000)}a `, `${"{a,b}".repeat(200)} `],
];
const bodies = STARTS.flatMap((start) =>
  FILLERS.map((filler) => `${start.padEnd(65_527, filler)} x\nlane/x`),
);
const times = bodies.map((body) => ({
  body,
  time: timed(() => readDeclarations({ body, comments: [] }))[0],
}));
const slowest = times.reduce((a, b) => (b.time > a.time ? b : a));
console.log(`${bodies.length} pathological bodies of 65,536 characters`);
figure("slowest", `${JSON.stringify(slowest.body.slice(0, 30))}…`);
target("seconds to read it", slowest.time / 1000, { atMost: 0.5 });
