// What the world did to a run while no step was looking: merges, cancellations, answers and new settings.
import { isDeepStrictEqual } from "node:util";
import type { Comment, PullRequest } from "@nightloom/forge";
import type { Run } from "@nightloom/store";
import { enter } from "../run/advance.ts";
import type { Change } from "../run/outcome.ts";
import { hasEnded } from "../run/states.ts";
import { unblocked } from "../run/unblocked.ts";

export type Facts = {
  /** Its pull request is no longer open. */
  pullEnded?: Exclude<PullRequest["state"], "open"> | undefined;
  /** Its issue is closed, gone, or has lost the queue label. */
  unqueued: boolean;
  /** Of a blocked run. */
  comments: Comment[];
  settings: Run["settings"];
  now: number;
};

export function reconcile(
  run: Run,
  { pullEnded, unqueued, comments, settings, now }: Facts,
): Change | undefined {
  if (pullEnded && run.pullRequest) {
    return { ...enter("done"), pullRequest: { ...run.pullRequest, state: pullEnded, note: undefined } };
  }
  if (hasEnded(run)) return undefined;
  if (unqueued)
    return enter("cancelled", "unqueued", "Its issue was closed, or is no longer labelled for it.");

  const answers = run.state === "blocked" && run.settled ? answersIn(run, comments) : [];
  if (answers.length > 0) return unblocked(run, answers, now);

  // Whatever it waits for, the person who changed the settings may have mended it.
  const waits = run.cause === "broken" || (run.state === "parked" && (run.wakeAt ?? 0) > now);
  if (waits && !isDeepStrictEqual(run.settings, settings)) {
    return { ...enter("parked", run.cause, run.reason, now), settings, used: { ...run.used, breaks: 0 } };
  }
  return undefined;
}

/** What people wrote once the question was up. Both times are the forge's own, so no two clocks are compared. */
function answersIn({ task }: Run, comments: Comment[]): Comment[] {
  const askedAt = Math.max(...comments.filter(({ ours }) => ours).map(({ updatedAt }) => updatedAt));
  const seen = new Set(task.comments.map(({ id }) => id));
  return comments.filter(({ id, trusted, createdAt }) => trusted && createdAt >= askedAt && !seen.has(id));
}
