// Four conductors work through a queue while they are killed and frozen, and PostgreSQL is restarted.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { figure, target } from "../report.ts";
import { CALL_COST, type Machine, type Servers, type Stage, setStage, until } from "./stage.ts";

const SEED = 20_261_225;
const WORKERS = 8;
/** Past takeoverSeconds, and past the time for which PostgreSQL bears with a frozen transaction. */
const FREEZE_MS = 20_000;
const FAULTS = ["kill", "freeze", "kill", "restart", "freeze", "kill", "freeze", "kill"] as const;

type Conductor = { machine: Machine; process: ReturnType<Machine["conductor"]> };

export async function surviveFaults(servers: Servers, issues: number): Promise<void> {
  // The budget runs out near the end of the queue, and is then raised.
  const dailySpend = Math.round(issues * 0.8) * CALL_COST;
  const limits = {
    workers: WORKERS,
    pollSeconds: 1,
    dailySpend,
    runSpend: 10 * CALL_COST,
    openPullRequests: 100,
  };
  await using stage = await setStage(servers, {
    issues,
    lanes: Math.ceil(issues / 5),
    calls: 1,
    waitSeconds: 1,
    limits,
  });
  const minutes = 5 + issues / 20;
  const closedAt = new Map<number, number>();
  const finishing = new AbortController();
  const closing = closePulls(stage, closedAt, finishing.signal);
  const all: Conductor[] = [];
  let takeovers = 0;
  const start = (machine: Machine): Conductor => {
    const process = machine.conductor("run");
    process.stderr?.on("data", (chunk) => {
      takeovers += String(chunk).split("taken over from").length - 1;
    });
    all.push({ machine, process });
    return { machine, process };
  };

  const startedAt = performance.now();
  let billedAtLimit = 0;
  try {
    const fleet = ["a", "b", "c", "d"].map((name) => start(stage.machine(name)));
    const faults: Promise<unknown>[] = [];
    const draws = await fc.sample(fc.noBias(fc.tuple(fc.nat(99), fc.nat(3))), {
      seed: SEED,
      numRuns: FAULTS.length,
    });
    for (const [at, [percent, which]] of draws.entries()) {
      const moment = ((at + percent / 100) / FAULTS.length) * 0.7 * issues;
      await until(`model call ${moment}`, minutes, () => stage.asked.length > moment);
      const { machine, process } = fleet[which] as Conductor;
      if (FAULTS[at] === "restart")
        await servers.postgres
          .stop()
          .then(() => sleep(3000))
          .then(servers.postgres.start);
      else if (FAULTS[at] === "freeze") {
        process.kill("SIGSTOP");
        faults.push(sleep(FREEZE_MS).then(() => process.kill("SIGCONT")));
      } else {
        process.kill("SIGKILL");
        await process;
        const started = start(machine);
        fleet[which] = started;
        // A conductor that finds no database at its start exits, so the next fault waits for its first words.
        await once(started.process.stderr, "data");
      }
    }
    await Promise.all(faults);

    await until("the budget to stop the fleet", minutes, () => isStoppedByBudget(stage));
    billedAtLimit = stage.billed();
    for (const { process } of fleet) process.kill();
    await Promise.all(fleet.map(({ process }) => process));
    for (const { machine } of fleet) start(stage.machine(machine.name, { dailySpend: 1000 }));
    await until("the queue's end", minutes, async () => closedAt.size === issues || (await isGivenUp(stage)));
  } finally {
    finishing.abort();
    for (const { process } of all) for (const signal of ["SIGCONT", "SIGTERM"] as const) process.kill(signal);
    await Promise.all([closing, ...all.map(({ process }) => process)]);
  }

  figure(
    `${issues} issues on 4 × ${WORKERS} workers`,
    `${((performance.now() - startedAt) / 1000).toFixed(0)} s`,
  );
  figure("faults", `${FAULTS.join(", ")}; ${takeovers} runs taken over by another machine`);
  figure("model calls made again after a fault", String(stage.asked.length - issues));
  await judge(stage, issues, closedAt);
  // The gateway lets the last call that starts pass a limit, and no other.
  figure(
    "billed by the provider when the budget stopped the fleet",
    `$${billedAtLimit.toFixed(2)} of $${dailySpend.toFixed(2)}`,
  );
  target("model calls past the budget", Math.max(0, Math.round((billedAtLimit - dailySpend) / CALL_COST)), {
    atMost: 1,
  });
}

/** Plays the maintainer, who closes each pull request and its issue, and so frees its lane. */
async function closePulls(
  { repository }: Stage,
  closedAt: Map<number, number>,
  signal: AbortSignal,
): Promise<void> {
  for (; !signal.aborted; await sleep(1000)) {
    type Pull = { number: number; head: { ref: string } };
    for (const pull of await repository.api<Pull[]>("maintainer", "GET", "/pulls?state=open&limit=50")) {
      const issue = issueOf(pull);
      closedAt.set(issue, performance.now());
      for (const number of [pull.number, issue]) await repository.editIssue(number, { state: "closed" });
    }
  }
}

function issueOf({ head }: { head: { ref: string } }): number {
  return Number(/\d+/.exec(head.ref)?.[0]);
}

async function lastPass({ query }: Stage): Promise<{ idle: boolean; reasons: string[] }> {
  const rows = await query(
    "select value from controls where name in ('fleetPass', 'lastPass') order by name",
  );
  const [summary, last] = rows.map(({ value }) => JSON.parse(String(value)));
  return { idle: summary?.idle, reasons: last?.holds.map(({ reason }: { reason: string }) => reason) ?? [] };
}

async function isStoppedByBudget(stage: Stage): Promise<boolean> {
  const { idle, reasons } = await lastPass(stage);
  return idle && reasons.includes("budget");
}

/** Whether all that is left waits for a person. */
async function isGivenUp(stage: Stage): Promise<boolean> {
  const { idle, reasons } = await lastPass(stage);
  return (
    idle &&
    reasons.length > 0 &&
    reasons.every((reason) => ["attempts", "failed", "blocked"].includes(reason))
  );
}

/** Holds the fleet to what the forge and the provider saw. */
async function judge(
  { repository, asked, laneOf, query }: Stage,
  issues: number,
  closedAt: Map<number, number>,
): Promise<void> {
  const pulls = Map.groupBy(await repository.pulls(), issueOf);
  target("issues with no pull request", issues - pulls.size, { atMost: 0 });
  const runs = await query("select issue from runs group by issue having count(*) > 1");
  target(
    "issues with two pull requests or two runs",
    [...pulls.values()].filter(({ length }) => length > 1).length + runs.length,
    { atMost: 0 },
  );

  // A lane is taken from its agent's first call until its pull request is closed.
  const spans = [...Map.groupBy(asked, ({ issue }) => issue)].map(([issue, [first]]) => ({
    lane: laneOf(issue),
    from: first?.at ?? 0,
    to: closedAt.get(issue) ?? Number.POSITIVE_INFINITY,
  }));
  const overlapping = spans.filter((one) =>
    spans.some(
      (other) => other !== one && other.lane === one.lane && other.from < one.to && one.from < other.to,
    ),
  );
  target("runs whose lane overlapped another's", overlapping.length, { atMost: 0 });
}
