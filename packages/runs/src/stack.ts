// A run that is built on another run's open pull request.
import type { NewRun } from "./run.ts";
import { issueOf, type JobName, jobOf, nameOf } from "./subject.ts";

/** A pull request in a stack. */
export type Layer = { issue: number; branch: string; url: string };

/** What a run is stacked on. It has none once all of that is merged. */
export type Stack = {
  /** The unmerged pull requests under it, bottom first. Its own targets the last one's branch. */
  below: Layer[];
  /** Why it cannot go on. With `branchGone`, the forge may have moved its pull request to another base. */
  held?: { reason: string; branchGone?: boolean | undefined } | undefined;
};

/** A run's place in its stack, counted from 1 at the bottom. */
export type StackPlace = { place: number; after: number[]; text: string };

/** Gives nothing for a run that is on the base, or whose work is over. */
export function stackPlaceOf(run: NewRun): StackPlace | undefined {
  const hasEnded = run.pullRequest ? run.pullRequest.state !== "open" : run.status.kind === "done";
  if (!run.stack || hasEnded) return undefined;
  return placeAbove(run.stack);
}

export function placeAbove({ below }: Stack): StackPlace {
  const after = below.map(({ issue }) => issue);
  const place = after.length + 1;
  const order = after.map((issue) => `#${issue}`).join(", then ");
  return { place, after, text: `It is number ${place} in a stack. Review and merge ${order} first.` };
}

/** Each stack of open pull requests, in the order of review: every one comes after those below it. */
export function reviewOrder(runs: readonly NewRun[]): JobName[][] {
  const stacked = runs.filter((run) => stackPlaceOf(run) && run.pullRequest && !run.retry);
  const lines = stacked.map((run): JobName[] => [
    ...(run.stack?.below ?? []).map(({ issue }) => ({ repo: run.repo, issue })),
    jobOf(run),
  ]);
  const stacks = new Map<string, Map<string, JobName>>();
  for (const line of lines) {
    const bottom = nameOf(line[0] as JobName);
    const stack = stacks.get(bottom) ?? new Map<string, JobName>();
    for (const job of line) stack.set(nameOf(job), job);
    stacks.set(bottom, stack);
  }
  return [...stacks]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([, stack]) => [...stack.values()]);
}

/** The same runs, with each stack together and in its order, where its first run was. */
export function inReviewOrder<R extends NewRun>(runs: readonly R[]): R[] {
  const byName = new Map(runs.map((run) => [nameOf(run), run]));
  const stacks = reviewOrder(runs).map((stack) => stack.flatMap((job) => byName.get(nameOf(job)) ?? []));
  const stackOf = new Map(stacks.flatMap((stack) => stack.map((run) => [run, stack] as const)));
  return [...new Set(runs.flatMap((run) => stackOf.get(run) ?? run))];
}

/** Whether one of two runs is stacked on the other, at any height. */
export function shareStack(a: NewRun, b: NewRun): boolean {
  const isOn = (upper: NewRun, lower: NewRun): boolean =>
    upper.stack?.below.some(({ issue }) => issue === issueOf(lower)) ?? false;
  return a.repo === b.repo && (isOn(a, b) || isOn(b, a));
}
