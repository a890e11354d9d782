// Events a second against raw node:sqlite inserts, and memory and handles over 10,000 runs.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { scratchFolder } from "@nightloom/testkit";
import { createTracer, handleSignals, readTraceFile } from "@nightloom/tracer";
import { figure, target } from "./report.ts";

const EVENTS = 10_000;
const ROUNDS = 7;
const RUNS = 10_000;
const WARM_UP_RUNS = 1_000;

const folder = scratchFolder();
const secrets = Array.from({ length: 10 }, (_, index) => `dummy-provider-key-${index}-0123456789`);
const attributes = (index: number) => ({ tool: "edit", path: "src/cart/totals.ts", index, ok: true });
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

function rate(write: (index: number) => void): number {
  const start = performance.now();
  for (let index = 0; index < EVENTS; index++) write(index);
  return EVENTS / ((performance.now() - start) / 1000);
}

/** The tracer's row, page size and durability: WAL, synchronous = normal, one commit for each event. */
function rawRate(file: string, { indexed }: { indexed: boolean }): number {
  using db = new DatabaseSync(file);
  db.exec(`pragma page_size = 2048; pragma journal_mode = wal; pragma synchronous = normal;
    create table records (seq integer primary key, at, id, type, runId, spanId, name, status, attributes)`);
  if (indexed) db.exec("create index byRun on records (runId)");
  const insert = db.prepare("insert into records values (null, ?, ?, 'event', 'run', ?, 'tool', null, ?)");
  const id = "0123456789abcdef";
  return rate((index) => insert.run(Date.now(), id, id, JSON.stringify(attributes(index))));
}

async function tracerRate(file: string, jsonl?: string): Promise<number> {
  const tracer = createTracer({ file, jsonl, secrets });
  const run = tracer.startRun({ id: "run", name: "bench" });
  const perSecond = rate((index) => run.event("tool", attributes(index)));
  await tracer.close();
  const stored = await readTraceFile(file).records({ types: ["event"], limit: EVENTS + 1 });
  if (stored.length !== EVENTS) throw new Error(`${stored.length} of ${EVENTS} events were stored`);
  return perSecond;
}

async function measureSpeed(): Promise<void> {
  const rounds: Record<"raw" | "bare" | "sqlite" | "both", number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const file = (name: string) => join(folder, `${name}-${round}`);
    rounds.push({
      raw: rawRate(file("raw"), { indexed: true }),
      sqlite: await tracerRate(file("sqlite")),
      bare: rawRate(file("bare"), { indexed: false }),
      both: await tracerRate(file("both"), file("jsonl")),
    });
  }
  const over = (pick: (round: (typeof rounds)[number]) => number) => median(rounds.map(pick));
  figure("raw inserts a second, same table and index", over(({ raw }) => raw).toFixed(0));
  figure("events a second, SQLite", over(({ sqlite }) => sqlite).toFixed(0));
  figure("events a second, SQLite and JSONL", over(({ both }) => both).toFixed(0));
  target(
    "SQLite against raw",
    over(({ sqlite, raw }) => sqlite / raw),
    { atLeast: 0.5 },
  );
  target(
    "SQLite and JSONL against raw",
    over(({ both, raw }) => both / raw),
    { atLeast: 0.5 },
  );
  figure("SQLite against raw with no index", over(({ sqlite, bare }) => sqlite / bare).toFixed(2));
}

async function measureGrowth(): Promise<void> {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  let delivered = 0;
  const write = async (records: unknown[]) => {
    delivered += records.length;
  };
  const file = join(folder, "runs");
  const tracer = createTracer({ file, jsonl: `${file}.jsonl`, secrets, sinks: [{ name: "count", write }] });
  const undo = handleSignals();
  let written = 0;

  async function after(runs: number) {
    for (let index = 1; index <= runs; index++) {
      const run = tracer.startRun({ name: "bench" });
      run.addSecret(`token-of-${run.id}`);
      const step = run.span("build");
      step.log("a line of the agent's log");
      step.modelCall({
        slot: "acme/large",
        inputTokens: 9,
        outputTokens: 9,
        cost: 0.1,
        waitMs: 0,
        durationMs: 9,
        failovers: [],
      });
      run.end();
      written += 6;
      if (index % 500 === 0) while (delivered < written) await nextTurn();
    }
    collect();
    const listeners = process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0);
    const handles = readdirSync("/dev/fd").length + process.getActiveResourcesInfo().length + listeners;
    return { ...process.memoryUsage(), handles };
  }

  const warm = await after(WARM_UP_RUNS);
  const end = await after(RUNS);
  undo();
  await tracer.close();
  const megabytes = (key: "heapUsed" | "rss") =>
    [warm, end].map((at) => (at[key] / 2 ** 20).toFixed(1)).join(" to ");
  figure(`MB over ${RUNS} runs`, `heap ${megabytes("heapUsed")}, resident ${megabytes("rss")}`);
  target("heap after against before", end.heapUsed / warm.heapUsed, { atMost: 1.05 });
  target("descriptors, timers and listeners gained", end.handles - warm.handles, { atMost: 0 });
}

try {
  await measureGrowth();
  await measureSpeed();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
