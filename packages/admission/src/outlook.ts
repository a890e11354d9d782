import { budgetNeeded, dollars } from "./capacity.ts";
import { checkedPass } from "./check-input.ts";
import { listIssues } from "./dependencies.ts";
import { byIssue, refOf } from "./issue-map.ts";
import type {
  Decision,
  Held,
  HoldReason,
  IssueRef,
  Job,
  JobRef,
  Pass,
  PassOf,
  RefOf,
  Stacked,
} from "./pass.ts";
import { type Night, playNight } from "./play-night.ts";

/** What keeps an issue out of the night. `person` is anything but a merge that only a person can mend. */
export type Limit = "time" | "merge" | "budget" | "models" | "disk" | "paused" | "person";

/** What a night will probably bring, if every run succeeds. */
export type Outlook<Ref extends JobRef = IssueRef> = {
  /** About how many of the queued issues will run. */
  fits: number;
  /** Those issues, in the order in which they start. */
  starts: Ref[];
  /** About what they cost together, in dollars. */
  cost: number;
  /** What keeps the others out, with the limit that holds most issues first. */
  limitedBy: { limit: Limit; issues: Ref[] }[];
  /** The issues that wait for a person to merge a pull request. */
  waitsForMerge: Ref[];
  /** The stacks that the night adds to, each in the order of review. Left out when there are none. */
  stacks?: Ref[][];
  /** All of this in sentences. */
  summary: string[];
};

const LIMITS: Partial<Record<HoldReason, Limit>> = {
  paused: "paused",
  workers: "time",
  "repo-cap": "time",
  "pull-request-limit": "merge",
  disk: "disk",
  budget: "budget",
  "plan-limit": "models",
  "no-model": "models",
};

const PHRASES: Record<Limit, string> = {
  time: "Left over for lack of time or workers",
  merge: "Waiting for a person to merge",
  budget: "Beyond the budget",
  models: "Without a usable model",
  disk: "Waiting for free disk",
  paused: "Paused",
  person: "Held until a person acts",
};

/** Gives the limit behind a hold. An issue that waits for another issue shares that one's limit. */
function rootLimits(morning: Pass<JobRef> & Decision<Job>): (held: Held<JobRef>) => Limit {
  const trackers = new Map(morning.queued.map(({ repo, tracker }) => [repo, tracker]));
  const filed = ({ repo, issue }: JobRef): JobRef => ({ repo: trackers.get(repo) ?? repo, issue });
  const holds = byIssue(morning.held.map((held) => ({ ...filed(held), held })));
  const unmerged = byIssue(morning.pullRequests?.filter(({ givenUp }) => !givenUp) ?? []);
  const next = byIssue(morning.admitted);
  const known = new Map<Held<JobRef>, Limit>();

  function cause({ reason, holder }: Held<JobRef>): Limit | Held<JobRef> {
    if (!("issue" in holder)) return LIMITS[reason] ?? "person";
    const other = filed(holder);
    if (unmerged.get(other)) return "merge";
    return next.get(other) ? "time" : (holds.get(other)?.held ?? "person");
  }

  return (held) => {
    const path = new Set<Held<JobRef>>();
    let at: Limit | Held<JobRef> = held;
    while (typeof at !== "string" && !path.has(at)) {
      path.add(at);
      at = known.get(at) ?? cause(at);
    }
    const limit = typeof at === "string" ? at : "person";
    for (const each of path) known.set(each, limit);
    return limit;
  };
}

function names(issues: JobRef[], withRepo: boolean): string {
  const inRepo = (repo: string | undefined): string => {
    const own = issues.filter((each) => each.repo === repo).map(({ issue }) => issue);
    return withRepo ? `${repo} ${listIssues(own)}` : listIssues(own);
  };
  return [...new Set(issues.map(({ repo }) => repo))].map(inRepo).join("; ");
}

/** Each line from the bottom of a stack to one of its tops. */
function stacksOf(stacked: Stacked<JobRef>[]): JobRef[][] {
  const lines = stacked.map(({ repo, issue, on }) => [...on, issue].map((issue) => refOf({ repo, issue })));
  const covered = byIssue(lines.flatMap((line) => line.slice(0, -1)));
  return lines.filter((line) => line.some((layer) => !covered.get(layer)));
}

/** Tells how far a night will get, by running the same `admit` as a real pass again and again. */
export function outlook<Given extends Job>(pass: PassOf<Given>, night: Night): Outlook<RefOf<Given>> {
  // Each job is named as it was given, which the compiler cannot see.
  return lookAhead(checkedPass(pass), night) as Outlook<RefOf<Given>>;
}

function lookAhead(pass: Pass<JobRef>, night: Night): Outlook<JobRef> {
  // An issue that has a worker now is not waiting for anything.
  const running = byIssue(pass.runs?.filter(({ parked }) => !parked) ?? []);
  const queued = pass.queued.filter((each) => !running.get(each));
  const { starts, stacked, morning } = playNight({ ...pass, queued }, night);
  const limitOf = rootLimits(morning);
  const left = [
    ...morning.admitted.map((issue) => ({ issue, limit: "time" as Limit })),
    ...morning.held.map((issue) => ({ issue, limit: limitOf(issue) })),
  ];
  const limitedBy = [...new Set(left.map(({ limit }) => limit))]
    .map((limit) => ({
      limit,
      issues: left.filter((each) => each.limit === limit).map(({ issue }) => refOf(issue)),
    }))
    .sort((a, b) => b.issues.length - a.issues.length);
  const cost = starts.reduce((sum, each) => sum + budgetNeeded(each, pass.limits), 0);
  const stacks = stacksOf(stacked);
  const hours = Number((night.minutes / 60).toFixed(1));
  const withRepo = new Set(queued.map(({ repo }) => repo)).size > 1;
  const headline =
    queued.length === 0
      ? "No issue is waiting to start."
      : `In ${hours} h, about ${starts.length} of ${queued.length} queued will run, for about ${dollars(cost)}.`;
  return {
    fits: starts.length,
    starts: starts.map(refOf),
    cost,
    limitedBy,
    waitsForMerge: limitedBy.find(({ limit }) => limit === "merge")?.issues ?? [],
    ...(stacks.length > 0 && { stacks }),
    summary: [
      headline,
      ...stacks.map((stack) => `A stack, to review in this order: ${names(stack, withRepo)}.`),
      ...limitedBy.map(({ limit, issues }) => `${PHRASES[limit]}: ${names(issues, withRepo)}.`),
    ],
  };
}
