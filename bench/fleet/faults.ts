// Four conductors work through a queue while they are killed, frozen and cut off, and PostgreSQL is restarted.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Relay, startRelay } from "@nightloom/testkit";
import * as fc from "fast-check";
import { figure, target } from "../report.ts";
import { closePulls, judge } from "./maintainer.ts";
import { CALL_COST, type Machine, type Servers, type Stage, setStage, until } from "./stage.ts";

const SEED = 20_261_225;
const WORKERS = 8;
/** Past takeoverSeconds, and past the time for which PostgreSQL bears with a frozen transaction. */
const AWAY_MS = 20_000;
const FAULTS = "kill freeze cut kill restart freeze kill cut freeze kill restart freeze".split(" ");

/** A machine's way to the database, and the conductor that runs on it now. */
type Member = { name: string; relay: Relay; process: ReturnType<Machine["conductor"]> };

export async function surviveFaults(servers: Servers, issues: number): Promise<void> {
  // The budget runs out near the end of the queue, and is then raised.
  const budget = Math.round(issues * 0.8) * CALL_COST;
  let dailySpend = budget;
  await using stage = await setStage(servers, {
    issues,
    lanes: Math.ceil(issues / 5),
    calls: 1,
    waitSeconds: 1,
    limits: { workers: WORKERS, pollSeconds: 5, runSpend: 10 * CALL_COST, openPullRequests: 100 },
  });
  await using relays = new AsyncDisposableStack();
  const minutes = 5 + issues / 20;
  const closedAt = new Map<number, number>();
  const finishing = new AbortController();
  const closing = closePulls(stage, closedAt, finishing.signal);

  const fleet: Member[] = [];
  let takeovers = 0;
  function start(name: string, relay: Relay): Member {
    // A new state folder, so a machine that was killed has lost its disk too.
    const process = stage.machine(name, { dailySpend }, relay.url).conductor("run");
    process.stderr.on("data", (chunk) => {
      takeovers += String(chunk).split("taken over from").length - 1;
    });
    return { name, relay, process };
  }

  async function restart(at: number, signal: NodeJS.Signals): Promise<void> {
    const { name, relay, process } = fleet[at] as Member;
    process.kill(signal);
    await process;
    const started = start(name, relay);
    fleet[at] = started;
    // A conductor that finds no database at its start exits, so the next fault waits for its first words.
    await once(started.process.stderr, "data");
  }

  const away = new Map<number, Promise<unknown>>();
  async function harm(fault: string | undefined, at: number): Promise<void> {
    await away.get(at);
    const { process, relay } = fleet[at] as Member;
    if (fault === "kill") await restart(at, "SIGKILL");
    else if (fault === "freeze") {
      process.kill("SIGSTOP");
      away.set(
        at,
        sleep(AWAY_MS).then(() => process.kill("SIGCONT")),
      );
    } else if (fault === "cut") {
      relay.cut();
      away.set(at, sleep(AWAY_MS).then(relay.mend));
    } else {
      await servers.postgres.stop();
      await sleep(3000);
      await servers.postgres.start();
    }
  }

  const startedAt = performance.now();
  let billedAtLimit = 0;
  try {
    for (const name of "abcd") fleet.push(start(name, relays.use(await startRelay(stage.database))));
    const draws = await fc.sample(fc.noBias(fc.tuple(fc.nat(99), fc.nat(3))), {
      seed: SEED,
      numRuns: FAULTS.length,
    });
    for (const [at, [percent, which]] of draws.entries()) {
      const moment = Math.floor(((at + percent / 100) / FAULTS.length) * 0.7 * issues);
      await until(`model call ${moment}`, minutes, () => stage.asked.length > moment);
      console.error(`    ${FAULTS[at]} at model call ${stage.asked.length}`);
      await harm(FAULTS[at], which);
    }
    await Promise.all(away.values());

    await until(
      "the budget to stop the fleet",
      minutes,
      async () => (await idleHolds(stage))?.includes("budget") ?? false,
    );
    billedAtLimit = stage.billed();
    const [spend] = await stage.query("select sum(cost) as cost, sum(estimated) as estimated from spend");
    figure(
      "on record when the budget stopped the fleet",
      `$${Number(spend?.cost).toFixed(2)}, with ${spend?.estimated} calls estimated`,
    );
    dailySpend = 1000;
    await Promise.all(fleet.map((_, at) => restart(at, "SIGTERM")));
    await until("the queue's end", minutes, () => isOver(stage));
  } finally {
    finishing.abort();
    for (const { process } of fleet)
      for (const signal of ["SIGCONT", "SIGTERM"] as const) process.kill(signal);
    await Promise.all([closing, ...fleet.map(({ process }) => process)]);
  }

  const seconds = (performance.now() - startedAt) / 1000;
  figure(`${issues} issues on 4 × ${WORKERS} workers`, `${seconds.toFixed(0)} s`);
  figure("faults", `${FAULTS.join(", ")}; ${takeovers} runs taken over`);
  figure("model calls made again after a fault", String(stage.asked.length - issues));
  await judge(stage, issues, closedAt);
  figure(
    "billed by the provider when the budget stopped the fleet",
    `$${billedAtLimit.toFixed(2)} of $${budget.toFixed(2)}`,
  );
  const past = Math.max(0, Math.round((billedAtLimit - budget) / CALL_COST));
  target("model calls past the budget", past, { atMost: 0 });
}

/** Why issues are held, once nothing is running or can start. */
async function idleHolds({ query }: Stage): Promise<string[] | undefined> {
  const rows = await query(
    "select value from controls where name in ('fleetPass', 'lastPass') order by name",
  );
  const [summary, last] = rows.map(({ value }) => JSON.parse(String(value)));
  return summary?.idle ? last.holds.map(({ reason }: { reason: string }) => reason) : undefined;
}

/** Whether every run is settled, and all that is left waits for a person. */
async function isOver(stage: Stage): Promise<boolean> {
  const active = await stage.query(
    "select 1 from runs where active = 1 and state not in ('blocked', 'failed')",
  );
  const holds = active.length === 0 ? await idleHolds(stage) : undefined;
  return holds?.every((reason) => ["attempts", "failed", "blocked"].includes(reason)) ?? false;
}
