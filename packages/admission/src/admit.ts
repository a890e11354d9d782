import { Capacity } from "./capacity.ts";
import { checkedPass } from "./check-input.ts";
import { byId, refOf } from "./issue-map.ts";
import { asRun, Neighbours } from "./neighbours.ts";
import { ownHolds } from "./own-holds.ts";
import type { Decision, Hold, Job, PassOf } from "./pass.ts";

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

  function neighbourHold(queued: Job): Hold | undefined {
    const run = asRun(queued);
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
    const hold = ownHold(queued) ?? neighbourHold(queued) ?? capacity.hold(queued);
    if (hold) decision.held.push({ ...refOf(queued), ...hold });
    else {
      decision.admitted.push(queued);
      neighbours.add("admitted", asRun(queued));
      capacity.take(queued);
    }
  }
  return decision;
}
