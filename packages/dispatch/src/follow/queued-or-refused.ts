// Holds a move back while the forge has the pull request in its merge queue, or would only refuse it again.
import type { MergeState } from "@nightloom/forge";
import type { MergeAttempt } from "@nightloom/runs";
import type { PullMove } from "./move.ts";
import type { Conversation } from "./remarks.ts";

/** No stamp shows everything, such as a right that the token has gained. */
const ASK_AGAIN_MS = 6 * 3600_000;

export const IN_QUEUE = "It is in the merge queue.";

export const refusedNote = (detail: string): string => `It could not be merged: ${detail}`;

export const thrownOutNote = (reason: string): string =>
  `The merge queue removed it (${reason}). Comment \`/nightloom merge\` to queue it again, or ask for a change.`;

type Facts = {
  /** The last attempt, if it was for this head. */
  attempt: MergeAttempt | undefined;
  state: MergeState;
  conversation: Pick<Conversation, "heldBy" | "requests" | "release">;
  now: number;
};

export function unlessQueuedOrRefused(
  move: PullMove,
  { attempt, state, conversation, now }: Facts,
): PullMove {
  if (state.queued) {
    const isObjected = conversation.heldBy !== undefined || conversation.requests.some(({ bot }) => !bot);
    // Nothing may be pushed to a queued branch. What a person has queued is theirs to take out.
    return isObjected && attempt?.kind === "queued"
      ? { kind: "leave-queue" }
      : { kind: "wait", note: IN_QUEUE };
  }
  if (attempt?.kind === "queued") {
    const reason = state.removal?.reason ?? "no reason given";
    return reason === "merged" ? { kind: "wait", note: IN_QUEUE } : { kind: "thrown-out", reason };
  }
  const isUpdate = move.kind === "follow-up" && move.followUp.kind === "update";
  const hasNewGoAhead = conversation.release !== undefined && conversation.release !== attempt?.release;
  if (!attempt || hasNewGoAhead) return move;
  if (attempt.kind === "thrown-out")
    return move.kind === "merge" || isUpdate ? { kind: "wait", note: thrownOutNote(attempt.reason) } : move;
  const isAsBefore = attempt.stamp === state.stamp && Math.abs(now - attempt.at) < ASK_AGAIN_MS;
  return move.kind === "merge" && isAsBefore ? { kind: "wait", note: refusedNote(attempt.detail) } : move;
}
