// What people have said to a run, and what the forge has answered to its merge.
import type { Feedback } from "@nightloom/forge";

/** A comment that the agent reads. Without `from`, its author has write permission. */
export type TaskComment = {
  id: string;
  author: string;
  body: string;
  from?: "reporter" | "vouched" | undefined;
  /** The linked issue that it is from. */
  issue?: number | undefined;
  /** It came while the run was at work. This names its text. */
  late?: string | undefined;
};

/** A round of review comments, kept until each thread has its reply. */
export type Round = {
  threads: (Feedback & { version: string })[];
  /** The commit that the comments were about. */
  from: string | undefined;
  /** The last words of each of the round's turns. */
  said?: string[];
};

/** What came of the last request to merge `head`. `release` names the go-ahead that it followed. */
export type MergeAttempt = { head: string; release?: string | undefined } & (
  | { kind: "queued" }
  | { kind: "thrown-out"; reason: string }
  /** `stamp` names the state in which the forge refused. */
  | { kind: "refused"; detail: string; stamp: string; at: number }
);
