import { decide } from "./admit.ts";
import { budgetNeeded, stillToSpend } from "./capacity.ts";
import { checkNight } from "./check-input.ts";
import { unmetDependencies } from "./dependencies.ts";
import { byIssue, refOf } from "./issue-map.ts";
import { asRun } from "./neighbours.ts";
import type { Decision, Job, JobRef, Pass, Stacked } from "./pass.ts";

/** What is assumed of the night. */
export type Night = {
  /** How long the night is: up to a week. */
  minutes: number;
  /** How long a run usually takes. */
  runMinutes: number;
  /** The repositories whose new pull requests merge by themselves; `true` for all. */
  autoMerge?: readonly string[] | true;
};

// Keeps the number of rounds small; nobody plans a night more finely than this.
const SHORTEST_ROUND = 5;
const LONGEST_NIGHT = 7 * 24 * 60;

function start(pass: Pass<JobRef>, { admitted, stacked = [] }: Decision<Job>): Pass<JobRef> {
  const started = byIssue(admitted);
  const earlier = byIssue(pass.runs ?? []);
  const stacks = byIssue(stacked);
  const runs = admitted.map((queued) => ({
    ...asRun(queued),
    stackedOn: stacks.get(refOf(queued))?.on,
    ...earlier.get(queued),
    parked: false,
    stillToSpend: budgetNeeded(queued, pass.limits),
  }));
  return {
    ...pass,
    queued: pass.queued.filter((queued) => !started.get(queued)),
    runs: [...(pass.runs ?? []).filter((run) => !started.get(run)), ...runs],
  };
}

/** Every run that has a worker succeeds, and leaves a pull request or a closed issue. */
function finish(pass: Pass<JobRef>, { autoMerge = [] }: Night): Pass<JobRef> {
  const { runs = [], pullRequests = [], budgetLeft } = pass;
  const done = runs.filter(({ parked }) => !parked);
  const changes = done.filter(({ readOnly }) => !readOnly).map((run) => ({ ...run, finished: true }));
  const spent = done.reduce((sum, run) => sum + stillToSpend(run, pass.limits), 0);
  const merged = byIssue(
    changes.filter(
      ({ repo, stackedOn }) => !stackedOn && (autoMerge === true || autoMerge.some((name) => name === repo)),
    ),
  );
  const afterMerges = (queued: Job): Job => {
    const unmet = unmetDependencies(queued);
    const closed = unmet.filter(({ issue }) => merged.get(queued, issue));
    if (closed.length === 0) return queued;
    const states = closed.map(({ issue }) => ({ issue, state: "closed" as const }));
    return { ...queued, dependencies: [...(queued.dependencies ?? []), ...states] };
  };
  return {
    ...pass,
    queued: pass.queued.map(afterMerges),
    runs: runs.filter(({ parked }) => parked),
    pullRequests: [...pullRequests, ...changes].filter((open) => !merged.get(open)),
    budgetLeft: budgetLeft === undefined ? undefined : budgetLeft - spent,
  };
}

/** Moves the clock on, and ends the outages whose time is up. */
function wait(pass: Pass<JobRef>, minutes: number): Pass<JobRef> {
  if (pass.now === undefined) return pass;
  const now = pass.now + minutes * 60_000;
  const lasting = <T extends { until?: number }>(outage?: T) =>
    outage?.until !== undefined && outage.until <= now ? undefined : outage;
  const queued = pass.queued.map((each) =>
    each.noModel || each.planLimit
      ? { ...each, noModel: lasting(each.noModel), planLimit: lasting(each.planLimit) }
      : each,
  );
  return { ...pass, now, queued, allowance: lasting(pass.allowance) };
}

/** Plays the night in rounds of one run's length. `morning` is the state that it leaves, and its decision. */
export function playNight(
  evening: Pass<JobRef>,
  night: Night,
): { starts: Job[]; stacked: Stacked<JobRef>[]; morning: Pass<JobRef> & Decision<Job> } {
  if (!(night.minutes <= LONGEST_NIGHT))
    throw new RangeError(`night.minutes must be at most ${LONGEST_NIGHT} (a week), not ${night.minutes}`);
  checkNight(night);
  const round = Math.max(SHORTEST_ROUND, night.runMinutes);
  const starts: Job[] = [];
  const stacked: Stacked<JobRef>[] = [];
  let pass = evening;
  for (let minute = 0; minute === 0 || minute + round <= night.minutes; minute += round) {
    const decision = decide(pass);
    starts.push(...decision.admitted);
    stacked.push(...(decision.stacked ?? []));
    pass = wait(finish(start(pass, decision), night), round);
  }
  return { starts, stacked, morning: { ...pass, ...decide(pass) } };
}
