import { excerpt } from "./declarations.ts";
import { dependencyHolds } from "./dependencies.ts";
import { byIssue, refOf } from "./issue-map.ts";
import type { Hold, HoldReason, Job, JobRef, LiveRun, OpenPullRequest, Pass } from "./pass.ts";

const byPerson = (reason: HoldReason, detail: string): Hold => ({
  reason,
  detail,
  holder: { kind: "person" },
});

function unfit({ broken, unroutable, editedByStranger, declarations, resumes }: Job): Hold | undefined {
  if (broken !== undefined) return byPerson("broken-issue", broken);
  if (unroutable !== undefined) return byPerson("unroutable", unroutable);
  if (editedByStranger) {
    return byPerson(
      "untrusted-edit",
      "Someone without write permission edited it after it was queued. Read it, then take the label off and put it back.",
    );
  }
  // A run that goes on keeps the declarations that it started with.
  if (resumes || !declarations?.problems.length) return undefined;
  return byPerson("bad-declaration", declarations.problems.map(({ message }) => message).join(" "));
}

function underWay(
  queued: Job,
  run?: LiveRun<JobRef>,
  pullRequest?: OpenPullRequest<JobRef>,
): Hold | undefined {
  const { question, resumes } = queued;
  if (question !== undefined && (!run || run.parked)) {
    return byPerson("blocked", `The agent asked: "${excerpt(question)}" Reply on the issue, and it goes on.`);
  }
  if (run && !(run.parked && resumes)) {
    const detail = run.parked ? "Its run is parked, and will go on from where it was." : "It is running now.";
    return { reason: "already-running", detail, holder: { kind: "run", ...refOf(queued) } };
  }
  if (!pullRequest || pullRequest.givenUp || resumes) return undefined;
  return {
    reason: "open-pull-request",
    detail: `Its pull request${pullRequest.name ? ` (${pullRequest.name})` : ""} is open. Merge or close it.`,
    holder: { kind: "pull-request", ...refOf(queued) },
  };
}

function usedUp({ used }: Job, limits: Pass["limits"]): Hold | undefined {
  if (!used) return undefined;
  for (const what of ["attempts", "continuations"] as const) {
    const [count, limit] = [used[what] ?? 0, limits[what]];
    if (count > 0 && limit !== undefined && count >= limit) {
      return byPerson(
        what,
        `Its ${what} are used up (${count} of ${limit}). Retry it, or raise limits.${what}.`,
      );
    }
  }
  return undefined;
}

/** Gives the hold that an issue has whatever else this pass admits. One that `isStacked` has its dependencies. */
export function ownHolds(pass: Pass<JobRef>): (queued: Job, isStacked: boolean) => Hold | undefined {
  const pausedRepos = new Set<string | undefined>(
    pass.repos?.filter(({ paused }) => paused).map(({ name }) => name),
  );
  const runs = byIssue(pass.runs ?? []);
  const pullRequests = byIssue(pass.pullRequests ?? []);
  const dependencies = dependencyHolds(pass.queued);
  return (queued, isStacked) => {
    if (pass.paused || pausedRepos.has(queued.repo)) {
      return byPerson(
        "paused",
        `${pass.paused ? "All work" : `Work on ${queued.repo}`} is paused until you resume it.`,
      );
    }
    const hold = unfit(queued) ?? underWay(queued, runs.get(queued), pullRequests.get(queued));
    if (hold || queued.resumes) return hold;
    return (isStacked ? undefined : dependencies.get(queued)) ?? usedUp(queued, pass.limits);
  };
}
