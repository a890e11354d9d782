import { budgetNeeded, dollars } from "./capacity.ts";
import { listIssues } from "./dependencies.ts";
import { byIssue } from "./issue-map.ts";
import type { Decision, Held, HoldReason, IssueRef, Pass } from "./pass.ts";
import { type Night, playNight } from "./play-night.ts";

/** What keeps an issue out of the night. `person` is anything but a merge that only a person can mend. */
export type Limit = "time" | "merge" | "budget" | "models" | "disk" | "paused" | "person";

/** What a night will probably bring, if every run succeeds. */
export type Outlook = {
  /** About how many of the queued issues will run. */
  fits: number;
  /** Those issues, in the order in which they start. */
  starts: IssueRef[];
  /** About what they cost together, in dollars. */
  cost: number;
  /** What keeps the others out, with the limit that holds most issues first. */
  limitedBy: { limit: Limit; issues: IssueRef[] }[];
  /** The issues that wait for a person to merge a pull request. */
  waitsForMerge: IssueRef[];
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
  budget: "Beyond the daily budget",
  models: "Without a usable model",
  disk: "Waiting for free disk",
  paused: "Paused",
  person: "Held until a person acts",
};

const refOf = ({ repo, issue }: IssueRef): IssueRef => ({ repo, issue });

/** Gives the limit behind a hold. An issue that waits for another issue shares that one's limit. */
function rootLimits(morning: Pass & Decision): (held: Held) => Limit {
  const trackers = new Map(morning.queued.map(({ repo, tracker }) => [repo, tracker]));
  const filed = ({ repo, issue }: IssueRef): IssueRef => ({ repo: trackers.get(repo) ?? repo, issue });
  const holds = byIssue(morning.held.map((held) => ({ ...filed(held), held })));
  const unmerged = byIssue(morning.pullRequests?.filter(({ givenUp }) => !givenUp) ?? []);
  const next = byIssue(morning.admitted);
  const known = new Map<Held, Limit>();

  function cause({ reason, holder }: Held): Limit | Held {
    if (!("issue" in holder)) return LIMITS[reason] ?? "person";
    const other = filed(holder);
    if (unmerged.get(other)) return "merge";
    return next.get(other) ? "time" : (holds.get(other)?.held ?? "person");
  }

  return (held) => {
    const path = new Set<Held>();
    let at: Limit | Held = held;
    while (typeof at !== "string" && !path.has(at)) {
      path.add(at);
      at = known.get(at) ?? cause(at);
    }
    const limit = typeof at === "string" ? at : "person";
    for (const each of path) known.set(each, limit);
    return limit;
  };
}

function names(issues: IssueRef[], withRepo: boolean): string {
  return [...Map.groupBy(issues, ({ repo }) => repo)]
    .map(([repo, own]) => `${withRepo ? `${repo} ` : ""}${listIssues(own.map(({ issue }) => issue))}`)
    .join("; ");
}

/** Tells how far a night will get, by running the same `admit` as a real pass again and again. */
export function outlook(pass: Pass, night: Night): Outlook {
  // An issue that has a worker now is not waiting for anything.
  const running = byIssue(pass.runs?.filter(({ parked }) => !parked) ?? []);
  const queued = pass.queued.filter((each) => !running.get(each));
  const { starts, morning } = playNight({ ...pass, queued }, night);
  const limitOf = rootLimits(morning);
  const left = [
    ...morning.admitted.map((issue) => ({ issue, limit: "time" as Limit })),
    ...morning.held.map((issue) => ({ issue, limit: limitOf(issue) })),
  ];
  const limitedBy = [...Map.groupBy(left, ({ limit }) => limit)]
    .map(([limit, group]) => ({ limit, issues: group.map(({ issue }) => refOf(issue)) }))
    .sort((a, b) => b.issues.length - a.issues.length);
  const cost = starts.reduce((sum, each) => sum + budgetNeeded(each, pass.limits), 0);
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
    summary: [
      headline,
      ...limitedBy.map(({ limit, issues }) => `${PHRASES[limit]}: ${names(issues, withRepo)}.`),
    ],
  };
}
