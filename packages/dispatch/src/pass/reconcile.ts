// What the world did to a run while no step was looking: merges, cancellations, answers and new settings.
import { isDeepStrictEqual } from "node:util";
import type { Comment } from "@nightloom/forge";
import { hasStopped, isAdmitted, isUnfinished, type Run, type RunEvent } from "@nightloom/runs";
import { fitThread, lateComments, toTaskComment, versionOf } from "../conversation/thread.ts";

export type RunFacts = {
  /** Its pull request is no longer open. */
  pullEnded?: "merged" | "closed" | undefined;
  /** Its issue is open and has the queue label. */
  wanted: boolean;
  /** Of a blocked run. */
  comments: Comment[];
  settings: Run["settings"];
};

/** The event that brings a run's row up to date with the world, if one is needed. */
export function reconcile(
  run: Run,
  { pullEnded, wanted, comments, settings }: RunFacts,
): RunEvent | undefined {
  if (pullEnded) return { kind: "pull-request-ended", state: pullEnded };
  if (!isUnfinished(run)) return hasStopped(run) ? { kind: "wanted", wanted } : undefined;
  if (!wanted) return { kind: "cancelled", cause: "unqueued" };
  if (isAdmitted(run)) return undefined;

  const answers = run.settled ? answersIn(run, comments) : [];
  if (answers.length > 0) return { kind: "unblocked", answers: fitThread(answers).map(toTaskComment) };
  return isDeepStrictEqual(run.settings, settings) ? undefined : { kind: "settings-changed", settings };
}

/** What people wrote once the question was up. Both times are the forge's own, so no two clocks are compared. */
function answersIn({ task }: Run, comments: Comment[]): Comment[] {
  const askedAt = Math.max(...comments.filter(({ ours }) => ours).map(({ updatedAt }) => updatedAt));
  const inBrief = new Set(task.comments.map(({ late }) => late));
  return lateComments(task, comments).filter(
    (comment) => comment.createdAt >= askedAt && !inBrief.has(versionOf(comment)),
  );
}
