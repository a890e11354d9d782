import type { FailedJob } from "@nightloom/forge";
import type { FollowUp, RunEvent } from "@nightloom/runs";

export type FollowUpMove = RunEvent & { kind: "follow-up" };

/** What to do about a pull request. `keys` name what the move deals with, so that nothing starts a second one. */
export type PullMove =
  | FollowUpMove
  | { kind: "rerun"; keys: string[]; jobs: FailedJob[] }
  | { kind: "merge" }
  | { kind: "leave-queue" }
  | { kind: "thrown-out"; reason: string }
  | { kind: "wait"; note?: string | undefined; until?: number };

export function followUp(
  kind: FollowUp["kind"],
  reason: string,
  keys: string[],
  request = reason,
): FollowUpMove {
  return { kind: "follow-up", followUp: { kind, request }, reason, keys };
}

/** Names a request for a change to `head` that came from the board or the command line. */
export const askedKey = (head: string | undefined): string => `asked:${head}`;

/** A wait that only a person can end. */
export const needsPerson = (why: string): PullMove => ({
  kind: "wait",
  note: `It will not merge by itself: ${why}.`,
});
