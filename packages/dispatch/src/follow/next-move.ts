// What to do about an open pull request, from what is known of it.
import type { Checks, FailedJob, Feedback } from "@nightloom/forge";
import type { Run, Step } from "@nightloom/store";
import { mender, thenJudged } from "../chains/sequence.ts";
import type { RepoSettings } from "../site.ts";
import { fenced, paragraphs } from "../text/markdown.ts";

export type PullFacts = {
  checks: Checks;
  feedback: Feedback[];
  /** The base branch's newest commit, and how the pull request's head stands to it. */
  base: { commit: string; relation: "current" | "behind" | "conflicts" };
  draft: boolean;
  now: number;
};

/** `events` are what the move deals with, so that none of them starts a second one. */
export type Move =
  | { kind: "follow-up"; events: string[]; errand: string; reason: string; todo: Step[] }
  | { kind: "rerun"; events: string[]; jobs: FailedJob[] }
  /** Brings the branch up to date and checks it again, at no cost, before it merges. */
  | { kind: "update"; todo: Step[] }
  | { kind: "merge" }
  | { kind: "wait"; note?: string; until?: number };

const LONGEST_LOG = 8000;

export function nextMove(
  run: Run,
  facts: PullFacts,
  settings: Pick<RepoSettings, "merge" | "ciGraceSeconds">,
): Move {
  const { steps } = run.task.chain;
  const isNew = (event: string): boolean => !run.handled.includes(event);
  const merge: Step = { kind: "merge", commit: facts.base.commit, of: "base" };

  const conflict = `conflict:${run.head}:${facts.base.commit}`;
  if (facts.base.relation === "conflicts" && isNew(conflict)) {
    const reason = "It conflicts with the base.";
    return { kind: "follow-up", events: [conflict], reason, errand: reason, todo: thenJudged(steps, merge) };
  }

  const mend = thenJudged(steps, mender(steps));
  const remarks = facts.feedback.filter(({ id }) => isNew(`comment:${id}`));
  if (remarks.length > 0) {
    const quotes = remarks.map(
      ({ author, path, line, body }) => `${author}${path ? ` on ${path}:${line ?? 1}` : ""}:\n${body}`,
    );
    const errand = paragraphs(
      "Your change is in a pull request. Do what its reviewers ask; where they ask for no change, make none.",
      ...quotes,
    );
    return {
      kind: "follow-up",
      events: [...remarks.map(({ id }) => `comment:${id}`), `remark:${run.head}`],
      reason: "It has review comments.",
      errand,
      todo: mend,
    };
  }

  if (facts.checks.kind === "failed") return afterFailedCi(run, facts.checks.jobs, mend);
  return settings.merge === "auto"
    ? towardsMerge(run, facts, settings.ciGraceSeconds, merge)
    : { kind: "wait" };
}

/** A merge queue may throw a pull request out, so a place in it is believed for an hour at most. */
export function queuedEvent({ head }: Run, now: number): string {
  return `queued:${head}:${Math.floor(now / 3_600_000)}`;
}

function afterFailedCi({ head, handled }: Run, jobs: FailedJob[], todo: Step[]): Move {
  const [rerun, failed] = [`rerun:${head}`, `ci:${head}`];
  if (!handled.includes(rerun)) return { kind: "rerun", events: [rerun], jobs };
  // A job that was run again shows its old failure until its new run has started.
  if (handled.includes(failed) || jobs.some(({ id }) => handled.includes(`job:${id}`)))
    return { kind: "wait", note: "CI has failed." };
  const logs = jobs.slice(0, 5).map(({ name, log }) => `${name}:\n${fenced(log.slice(-LONGEST_LOG))}`);
  const errand = paragraphs("Your change is in a pull request, and its CI fails. Make it pass.", ...logs);
  return { kind: "follow-up", events: [failed], reason: "Its CI failed.", errand, todo };
}

function towardsMerge(
  run: Run,
  { checks, base, draft, now }: PullFacts,
  graceSeconds: number,
  merge: Step,
): Move {
  const { steps } = run.task.chain;
  const never = (why: string): Move => ({ kind: "wait", note: `It will not merge by itself: ${why}.` });
  const bars: [unknown, string][] = [
    [draft || run.state !== "done", "it is a draft"],
    [run.pullRequest?.weakensTests, "it deletes or skips a test"],
    [!steps.some(({ kind }) => kind === "review"), "its chain has no review"],
    [base.relation === "conflicts", "it conflicts with the base"],
    [run.handled.includes(`remark:${run.head}`), "a reviewer's comment has led to no change"],
  ];
  const bar = bars.find(([applies]) => applies);
  if (bar) return never(bar[1]);
  if (run.handled.includes(queuedEvent(run, now))) return { kind: "wait", note: "It is in the merge queue." };

  if (run.shipped !== run.head) {
    const event = `verify:${run.head}`;
    const reason = "It has changed since its review.";
    if (run.handled.includes(event)) return never("its last commit has no ship verdict");
    return { kind: "follow-up", events: [event], reason, errand: reason, todo: thenJudged(steps) };
  }
  if (checks.kind === "pending") return { kind: "wait" };
  const pushedAt = run.pullRequest?.pushedAt ?? 0;
  const graceEnds = pushedAt + graceSeconds * 1000;
  // One quick job may pass before the others have appeared. A push well ahead is from before the clock was set back.
  if (now < graceEnds && pushedAt < now + 60_000) return { kind: "wait", until: graceEnds };
  if (base.relation === "behind") return { kind: "update", todo: thenJudged(steps, merge) };
  const own = new Map(
    run.checks.filter(({ head }) => head === run.head).map(({ command, passed }) => [command, passed]),
  );
  if ([...own.values()].includes(false)) return never("a check fails on it");
  const checked = checks.kind === "passed" || own.size > 0;
  return checked ? { kind: "merge" } : never("no check and no CI has run on it");
}
