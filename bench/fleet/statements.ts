// What the database is asked, as PostgreSQL counts it. Each figure is a difference between two measurements.
import { setTimeout as sleep } from "node:timers/promises";
import { figure } from "../report.ts";
import { drain, type Machine, type Servers, type Stage, setStage, until } from "./stage.ts";

const WINDOW_SECONDS = 8;
const CALLS = 100;
const RUNS = 4;
/** No pass comes by the clock, so each is one that a run has caused. */
const limits = { pollSeconds: 3600, takeoverSeconds: 60 };

/** By the statement's text. */
type Counts = Map<string, number>;

export async function countStatements(servers: Servers): Promise<void> {
  async function ofDrain(issues: number, calls: number) {
    await using stage = await setStage(servers, { issues, calls, waitSeconds: 0, limits });
    const seconds = await drain([stage.machine("one")]);
    return { seconds, counts: await countsOf(stage) };
  }
  const [[one, two], ...drains] = await Promise.all([
    waitingRates(servers),
    ofDrain(1, 0),
    ofDrain(1, CALLS),
    ofDrain(1 + RUNS, 0),
  ]);
  // Less what its time alone accounts for.
  const [least = 0, withCalls = 0, withRuns = 0] = drains.map(({ seconds, counts }) =>
    sum([...counts].map(([text, count]) => Math.max(0, count - (one.get(text) ?? 0) * seconds))),
  );

  figure("statements a second, the conductor that watches for passes", sum(one.values()).toFixed(1));
  figure("statements a second, each other conductor", (sum(two.values()) - sum(one.values())).toFixed(1));
  figure("statements a model call", ((withCalls - least) / CALLS).toFixed(1));
  figure("statements a run, with its pass and its trace", ((withRuns - least) / RUNS).toFixed(0));
}

/** Statements a second while one conductor waits for its agent, and while two do. */
async function waitingRates(servers: Servers): Promise<[Counts, Counts]> {
  await using stage = await setStage(servers, { issues: 2, calls: 1, waitSeconds: 600, limits });
  const running: ReturnType<Machine["conductor"]>[] = [];
  async function addConductor(name: string): Promise<Counts> {
    running.push(stage.machine(name).conductor("run", "--drain"));
    await until("an agent", 5, () => stage.asked.length === running.length);
    // Long enough for its start's trace to be written, and for the two to agree who watches for passes.
    await sleep(4000);
    const before = await countsOf(stage);
    await sleep(WINDOW_SECONDS * 1000);
    const after = [...(await countsOf(stage))];
    return new Map(after.map(([text, count]) => [text, (count - (before.get(text) ?? 0)) / WINDOW_SECONDS]));
  }
  try {
    return [await addConductor("first"), await addConductor("second")];
  } finally {
    for (const conductor of running) conductor.kill();
    await Promise.all(running);
  }
}

/** BEGIN and COMMIT count too. */
async function countsOf({ query }: Stage): Promise<Counts> {
  const rows = await query(`select query, sum(calls) as count from pg_stat_statements
    where dbid = (select oid from pg_database where datname = current_database())
    and query not like '%pg_stat_statements%' group by query`);
  return new Map(rows.map(({ query, count }) => [String(query), Number(count)]));
}

function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((total, each) => total + each, 0);
}
