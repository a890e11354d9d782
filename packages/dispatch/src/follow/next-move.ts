// What to do about an open pull request, from what is known of it.

import type { Checks, FailedJob, Feedback } from "@nightloom/forge";
import type { FollowUp, Run, RunEvent } from "@nightloom/runs";
import type { RepoSettings } from "../site.ts";
import { fenced, paragraphs } from "../text/markdown.ts";
import { failsOwnChecks, whyUnproven } from "./proof-bars.ts";

export type PullFacts = {
  checks: Checks;
  feedback: Feedback[];
  /** The base branch's newest commit, and how the pull request's head stands to it. */
  base: { commit: string; relation: "current" | "behind" | "conflicts" };
  draft: boolean;
  now: number;
};

type FollowUpMove = RunEvent & { kind: "follow-up" };

/** `keys` name what the move deals with, so that nothing starts a second one. */
export type Move =
  | FollowUpMove
  | { kind: "rerun"; keys: string[]; jobs: FailedJob[] }
  | { kind: "merge" }
  | { kind: "wait"; note?: string; until?: number };

const LONGEST_LOG = 8000;

function followUp(kind: FollowUp["kind"], reason: string, keys: string[], request = reason): FollowUpMove {
  return { kind: "follow-up", followUp: { kind, request }, reason, keys };
}

export function nextMove(
  run: Run,
  facts: PullFacts,
  settings: Pick<RepoSettings, "merge" | "ciGraceSeconds">,
): Move {
  const { head } = run.work;
  const isNew = (key: string): boolean => !run.handled.includes(key);

  const conflict = `conflict:${head}:${facts.base.commit}`;
  if (facts.base.relation === "conflicts" && isNew(conflict))
    return {
      ...followUp("conflict", "It conflicts with the base.", [conflict]),
      baseCommit: facts.base.commit,
    };

  const remarks = facts.feedback.filter(({ id }) => isNew(`comment:${id}`));
  if (remarks.length > 0) {
    const quotes = remarks.map(
      ({ author, path, line, body }) => `${author}${path ? ` on ${path}:${line ?? 1}` : ""}:\n${body}`,
    );
    const request = paragraphs(
      "Your change is in a pull request. Do what its reviewers ask; where they ask for no change, make none.",
      ...quotes,
    );
    const keys = [...remarks.map(({ id }) => `comment:${id}`), `remark:${head}`];
    return followUp("comments", "It has review comments.", keys, request);
  }

  if (facts.checks.kind === "failed") return afterFailedCi(run, facts.checks.jobs);
  return settings.merge === "auto" ? towardsMerge(run, facts, settings.ciGraceSeconds) : { kind: "wait" };
}

/** A merge queue may throw a pull request out, so a place in it is believed for an hour at most. */
export function queuedKey({ work }: Run, now: number): string {
  return `queued:${work.head}:${Math.floor(now / 3_600_000)}`;
}

function afterFailedCi({ work, handled }: Run, jobs: FailedJob[]): Move {
  const [rerun, failed] = [`rerun:${work.head}`, `ci:${work.head}`];
  if (!handled.includes(rerun)) return { kind: "rerun", keys: [rerun], jobs };
  // A job that was run again shows its old failure until its new run has started.
  if (handled.includes(failed) || jobs.some(({ id }) => handled.includes(`job:${id}`)))
    return { kind: "wait", note: "CI has failed." };
  const logs = jobs.slice(0, 5).map(({ name, log }) => `${name}:\n${fenced(log.slice(-LONGEST_LOG))}`);
  const request = paragraphs("Your change is in a pull request, and its CI fails. Make it pass.", ...logs);
  return followUp("ci", "Its CI failed.", [failed], request);
}

function towardsMerge(run: Run, { checks, base, draft, now }: PullFacts, graceSeconds: number): Move {
  const { head, shipped } = run.work;
  const never = (why: string): Move => ({ kind: "wait", note: `It will not merge by itself: ${why}.` });
  const bars: [unknown, string][] = [
    [draft || run.status.kind !== "ready", "it is a draft"],
    [run.pullRequest?.weakensTests, "it deletes or skips a test"],
    [!run.task.chain.steps.some(({ kind }) => kind === "review"), "its chain has no review"],
    [run.work.reviews.at(-1)?.unread?.length, "no reviewer read some of its files"],
    [base.relation === "conflicts", "it conflicts with the base"],
    [run.handled.includes(`remark:${head}`), "a reviewer's comment has led to no change"],
  ];
  const bar = bars.find(([applies]) => applies);
  if (bar) return never(bar[1]);
  if (run.handled.includes(queuedKey(run, now))) return { kind: "wait", note: "It is in the merge queue." };

  if (shipped !== head) {
    const key = `verify:${head}`;
    if (run.handled.includes(key)) return never("its last commit has no ship verdict");
    return followUp("verify", "It has changed since its review.", [key]);
  }
  const unproven = whyUnproven(run);
  if (unproven) return never(unproven);
  if (checks.kind === "pending") return { kind: "wait" };
  const pushedAt = run.pullRequest?.pushedAt ?? 0;
  const graceEnds = pushedAt + graceSeconds * 1000;
  // One quick job may pass before the others have appeared. A push well ahead is from before the clock was set back.
  if (now < graceEnds && pushedAt < now + 60_000) return { kind: "wait", until: graceEnds };
  if (base.relation === "behind") {
    const reason = "It is being brought up to date with the base, to be merged.";
    return { ...followUp("update", reason, []), baseCommit: base.commit };
  }
  if (failsOwnChecks(run)) return never("a check fails on it");
  return checks.kind === "passed" || run.work.checks.some((check) => check.head === head)
    ? { kind: "merge" }
    : never("no check and no CI has run on it");
}
