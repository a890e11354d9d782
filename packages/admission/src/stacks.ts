// Which issues may start on top of an open pull request, in place of waiting for its merge.
import { listIssues, unmetDependencies } from "./dependencies.ts";
import { byIssue, type IssueMap, nameOf } from "./issue-map.ts";
import type { Job, JobId, JobRef, Occupant, OpenPullRequest, Pass } from "./pass.ts";

type Pull = OpenPullRequest<JobRef>;

/** `on` is bottom first. `why` is given where an issue waits for pull requests alone, and still cannot start. */
export type Footing = { kind: "stack"; on: JobId[] } | { kind: "none"; why?: string };

const isSame = (a: JobId, b: JobId): boolean => `${a}` === `${b}`;

/** Whether some work is stacked, at any height, on this job's. */
export function isAbove({ stackedOn }: Occupant<JobRef>, job: JobRef): boolean {
  return stackedOn?.some((issue) => isSame(issue, job.issue)) ?? false;
}

const lineOf = ({ stackedOn = [], issue }: Occupant<JobRef>): JobId[] => [...stackedOn, issue];

export class Stacks {
  readonly #deepest: Map<string | undefined, number>;
  readonly #pulls: IssueMap<Pull>;

  constructor({ repos = [], pullRequests = [], limits }: Pass<JobRef>) {
    const named = repos.map(({ name, stack = limits.stack ?? 0 }) => [name, stack] as const);
    this.#deepest = new Map<string | undefined, number>([[undefined, limits.stack ?? 0], ...named]);
    this.#pulls = byIssue(pullRequests);
  }

  /** What a job could start on. `inLane` gives the pull requests that have its files. */
  footing(job: Job, inLane: () => Occupant<JobRef>[]): Footing {
    const deepest = this.#deepest.get(job.repo) ?? this.#deepest.get(undefined) ?? 0;
    if (deepest < 2 || job.resumes) return { kind: "none" };

    const obstacles: Occupant<JobRef>[] = [];
    for (const { issue, state } of unmetDependencies(job)) {
      const pull = this.#pulls.get(job, issue);
      const isUsable = pull && state === "open" && pull.repo === job.repo;
      if (!isUsable || isSame(issue, job.issue) || isAbove(pull, job)) return { kind: "none" };
      obstacles.push(pull);
    }
    obstacles.push(...inLane());
    const on = obstacles.map(lineOf).reduce((a, b) => (b.length > a.length ? b : a), []);
    const top = on.at(-1);
    if (top === undefined) return { kind: "none" };

    const aside = obstacles.find(({ issue }) => !on.some((layer) => isSame(layer, issue)));
    if (aside) {
      const both = listIssues([top, aside.issue]);
      return { kind: "none", why: `It cannot be stacked on both ${both}. Merge one of them.` };
    }
    const unfinished = on.find((issue) => !this.#isFinished(job, issue));
    if (unfinished !== undefined) {
      const why = `Nothing is stacked on ${nameOf(unfinished)} until its pull request is finished and no draft.`;
      return { kind: "none", why };
    }
    if (on.length < deepest) return { kind: "stack", on };
    const why = `The stack of ${listIssues(on)} is full (stack: ${deepest}). Merge its lowest pull request.`;
    return { kind: "none", why };
  }

  #isFinished(job: Job, issue: JobId): boolean {
    const pull = this.#pulls.get(job, issue);
    return pull?.finished === true && !pull.givenUp;
  }
}
