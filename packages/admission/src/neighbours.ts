import { IssueMap } from "./issue-map.ts";
import { Occupancy } from "./occupancy.ts";
import type { Hold, LiveRun, Pass, QueuedIssue } from "./pass.ts";

/** The run that an issue becomes. */
export function asRun({ repo, issue, tracker, declarations, parent, readOnly }: QueuedIssue): LiveRun {
  const lane = declarations?.lane?.files;
  return { repo, issue, tracker, lane, parent: declarations?.parent?.issue ?? parent, readOnly };
}

type Child = { kind: "run" | "admitted"; run: LiveRun };

/** The work that could get in an issue's way: its siblings, and whoever has its files. */
export class Neighbours {
  readonly #repos = new Map<string, Occupancy>();
  readonly #children = new IssueMap<Child[]>();

  constructor({ repos = [], runs = [], pullRequests = [] }: Pass) {
    for (const { name, sharedFiles } of repos) this.#repos.set(name, new Occupancy(sharedFiles));
    for (const run of runs) this.add("run", run);
    for (const open of pullRequests) if (!open.givenUp) this.#occupancy(open.repo).add("pull-request", open);
  }

  /** Notes a run that is live, or that this pass starts. */
  add(kind: Child["kind"], run: LiveRun): void {
    if (run.readOnly) return;
    this.#occupancy(run.repo).add(kind, run);
    if (run.parent === undefined || run.parked) return;
    const children = this.#children.get(run, run.parent) ?? [];
    children.push({ kind, run });
    this.#children.set(run, children, run.parent);
  }

  /** Keeps a waiting issue's lane from the issues behind it. */
  keepLane(run: LiveRun): void {
    this.#occupancy(run.repo).add("queued", run);
  }

  /** The hold that a sibling puts on a run, unless both have lanes. */
  siblingHold(run: LiveRun): Hold | undefined {
    if (run.parent === undefined || run.readOnly) return undefined;
    const sibling = this.#children
      .get(run, run.parent)
      ?.find((other) => !(other.run.lane?.length && run.lane?.length));
    if (!sibling) return undefined;
    const { repo, issue } = sibling.run;
    return {
      reason: "sibling",
      detail: `#${issue}, another part of #${run.parent}, goes first. Parts run side by side only when both have a "File lane:".`,
      holder: { kind: sibling.kind, repo, issue },
    };
  }

  /** The hold on a run whose files are taken, or kept for an issue ahead of it. */
  laneHold({ repo, lane, readOnly }: LiveRun): Hold | undefined {
    return lane && !readOnly ? this.#occupancy(repo).hold(lane) : undefined;
  }

  #occupancy(repo: string): Occupancy {
    const occupancy = this.#repos.get(repo) ?? new Occupancy();
    this.#repos.set(repo, occupancy);
    return occupancy;
  }
}
