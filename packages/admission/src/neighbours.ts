import { IssueMap, nameOf, refOf } from "./issue-map.ts";
import { Occupancy, type TakenPath } from "./occupancy.ts";
import type { Hold, JobRef, LiveRun, Occupant, Pass } from "./pass.ts";
import { isAbove } from "./stacks.ts";

/** The files that a job or a run may change, whether it was given them or declares them. */
export function laneOf({ lane, declarations }: Occupant<JobRef>): readonly string[] | undefined {
  const declared = declarations?.lane?.files;
  return lane && declared ? [...lane, ...declared] : (lane ?? declared);
}

/** A job or a run, with what it declares read into `lane` and `parent`. */
export function asRun(given: LiveRun<JobRef>): LiveRun<JobRef> {
  const { repo, issue, tracker, touched, parked, readOnly, stackedOn } = given;
  const parent = given.declarations?.parent?.issue ?? given.parent;
  return { repo, issue, tracker, lane: laneOf(given), touched, parent, parked, readOnly, stackedOn };
}

type Child = { kind: "run" | "admitted"; run: LiveRun<JobRef> };

/** The work that could get in an issue's way: its siblings, and whoever has its files. */
export class Neighbours {
  readonly #repos = new Map<string | undefined, Occupancy>();
  readonly #children = new IssueMap<Child[]>();

  constructor({ repos = [], runs = [], pullRequests = [] }: Pass<JobRef>) {
    for (const { name, sharedFiles } of repos) this.#repos.set(name, new Occupancy(sharedFiles));
    for (const run of runs) this.add("run", asRun(run));
    for (const open of pullRequests)
      if (!open.givenUp) this.#occupancy(open.repo).add("pull-request", asRun(open));
  }

  /** Notes a run that is live, or that this pass starts. */
  add(kind: Child["kind"], run: LiveRun<JobRef>): void {
    if (run.readOnly) return;
    this.#occupancy(run.repo).add(kind, run);
    if (run.parent === undefined || run.parked) return;
    const children = this.#children.get(run, run.parent) ?? [];
    children.push({ kind, run });
    this.#children.set(run, children, run.parent);
  }

  /** Keeps a waiting issue's lane from the issues behind it. */
  keepLane(run: LiveRun<JobRef>): void {
    this.#occupancy(run.repo).add("queued", run);
  }

  /** The hold that a sibling puts on a run, unless both have lanes. */
  siblingHold(run: LiveRun<JobRef>): Hold | undefined {
    if (run.parent === undefined || run.readOnly) return undefined;
    const sibling = this.#children
      .get(run, run.parent)
      ?.find((other) => !(other.run.lane?.length && run.lane?.length));
    if (!sibling) return undefined;
    return {
      reason: "sibling",
      detail: `${nameOf(sibling.run.issue)}, another part of ${nameOf(run.parent)}, goes first. Parts run side by side only when both have a "File lane:".`,
      holder: { kind: sibling.kind, ...refOf(sibling.run) },
    };
  }

  /** The hold on a run whose files are taken, or kept for an issue ahead of it. */
  laneHold(run: LiveRun<JobRef>): Hold | undefined {
    const { repo, lane, readOnly, stackedOn } = run;
    // What is stacked on a job waits for that job, so it cannot also hold it. A run that is to be stacked
    // starts from the work of every pull request in its way.
    const counts = ({ kind, by }: TakenPath): boolean =>
      !isAbove(by, run) && !(stackedOn && kind === "pull-request");
    return lane && !readOnly ? this.#occupancy(repo).hold(lane, counts) : undefined;
  }

  /** The pull requests that have a run's files, but for those that are stacked on its own. */
  pullRequestsInLane(run: LiveRun<JobRef>): Occupant<JobRef>[] {
    const found = run.lane && !run.readOnly ? this.#occupancy(run.repo).pullRequestsIn(run.lane) : [];
    return found.filter((pull) => !isAbove(pull, run));
  }

  #occupancy(repo: string | undefined): Occupancy {
    const occupancy = this.#repos.get(repo) ?? new Occupancy();
    this.#repos.set(repo, occupancy);
    return occupancy;
  }
}
