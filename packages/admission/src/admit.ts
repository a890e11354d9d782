import { Capacity } from "./capacity.ts";
import { checkedPass } from "./check-input.ts";
import { byId, refOf } from "./issue-map.ts";
import { asRun, Neighbours } from "./neighbours.ts";
import { ownHolds } from "./own-holds.ts";
import type { Decision, Hold, Job, JobRef, LiveRun, PassOf } from "./pass.ts";
import { type Footing, Stacks } from "./stacks.ts";

const DAY = 24 * 60 * 60 * 1000;

function rank({ resumes, laneHeldSince, labels }: Job, now: number | undefined): number {
  if (resumes) return 0;
  if (now !== undefined && laneHeldSince !== undefined && now - laneHeldSince >= DAY) return 1;
  if (labels?.some((label) => /^priority:\s*high$/i.test(label))) return 2;
  return labels?.some((label) => /^priority:\s*low$/i.test(label)) ? 4 : 3;
}

function inTurn(queued: readonly Job[], now: number | undefined): Job[] {
  const ranks: Job[][] = [[], [], [], [], []];
  for (const issue of queued) ranks[rank(issue, now)]?.push(issue);
  return ranks.flatMap((issues) => issues.sort((a, b) => byId(a.issue, b.issue)));
}

/**
 * Decides who starts now and why everyone else waits. It remembers nothing, so a hold that no longer
 * applies is gone from the next pass. Admitted issues come back as they were given.
 */
export function admit<Given extends Job>(pass: PassOf<Given>): Decision<Given> {
  // Each hold names its job as it was given, which the compiler cannot see.
  return decide(checkedPass(pass)) as Decision<Given>;
}

/** `admit`, for a pass that has been checked. */
export function decide(pass: PassOf<Job>): Decision<Job> {
  const ownHold = ownHolds(pass);
  const neighbours = new Neighbours(pass);
  const capacity = new Capacity(pass);
  const stacks = new Stacks(pass);

  function neighbourHold(queued: Job, run: LiveRun<JobRef>): Hold | undefined {
    const siblingHold = neighbours.siblingHold(run);
    // A run that goes on has its lane already. Asking again could leave two runs waiting for each other.
    if (siblingHold || queued.resumes) return siblingHold;
    const hold = neighbours.laneHold(run);
    // An issue that is only behind another in line keeps nothing yet, or one wait would spread to all.
    if (hold && hold.holder.kind !== "queued" && capacity.hasWorker) neighbours.keepLane(run);
    return hold;
  }

  const decision: Decision<Job> = { admitted: [], held: [] };
  for (const queued of inTurn(pass.queued, pass.now)) {
    const run = asRun(queued);
    const footing = stacks.footing(queued, () => neighbours.pullRequestsInLane(run));
    const on = footing.kind === "stack" ? footing.on : undefined;
    run.stackedOn = on;
    const hold = ownHold(queued, on !== undefined) ?? neighbourHold(queued, run) ?? capacity.hold(queued);
    if (hold) {
      decision.held.push({ ...refOf(queued), ...withWhyUnstacked(hold, footing) });
      continue;
    }
    decision.admitted.push(queued);
    neighbours.add("admitted", run);
    capacity.take(queued);
    if (!on) continue;
    decision.stacked ??= [];
    decision.stacked.push({ ...refOf(queued), on });
  }
  return decision;
}

function withWhyUnstacked(hold: Hold, footing: Footing): Hold {
  const isForPull =
    hold.reason === "dependency" || (hold.reason === "lane" && hold.holder.kind === "pull-request");
  const why = footing.kind === "none" && isForPull ? footing.why : undefined;
  return why ? { ...hold, detail: `${hold.detail} ${why}` } : hold;
}
