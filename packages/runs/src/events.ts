// All that can happen to a run.
import type { Proof } from "@nightloom/proof";
import type { ActionRecord } from "./actions.ts";
import type { BuiltCandidate, CandidateResult } from "./candidates.ts";
import type { MergeAttempt, Round, TaskComment } from "./conversation.ts";
import type { Attempt, FollowUp, NewRun, PullRequestRecord, RunHost, Turn, TurnEnding } from "./run.ts";
import type { Stack } from "./stack.ts";
import type { BlockCause, ParkCause } from "./status.ts";
import type { MergeStep } from "./steps.ts";
import type { Base, CheckRecord, Commit, LeftOut, ReviewRecord } from "./work.ts";

/** Something that is put on record and leaves the status as it is. */
export type Fact =
  /** `cutOff` is what a turn spent before a crash ended it. */
  | { kind: "turn-started"; spent: NonNullable<Turn["spent"]>; cutOff?: Attempt | undefined }
  /** With no `ending`, the turn is taken again. `spent` is given for a turn that writes. */
  | {
      kind: "turn-ended";
      ending?: TurnEnding | undefined;
      spent?: Attempt | undefined;
      readingCost?: number | undefined;
    }
  | { kind: "committed"; commit: Commit }
  /** What an agent had written when its run was ended from outside. */
  | { kind: "work-rescued"; commit: Commit | undefined }
  | { kind: "checked"; check: CheckRecord }
  | { kind: "candidate-built"; candidate: BuiltCandidate }
  /** The first of `results` becomes the head, and `checks` have run on it. */
  | { kind: "candidates-compared"; results: CandidateResult[]; checks: CheckRecord[] }
  | { kind: "pushed"; commit: string }
  /** A person has pushed to the branch, and any follow-up builds on that. */
  | { kind: "person-pushed"; commit: Commit; at: number }
  /** The base branch has another name now. `pull` is the pull request that points there. */
  | { kind: "retargeted"; ref: string; pull?: Pick<PullRequestRecord, "number" | "url"> }
  /** A force push took its base before this machine had it. Its change, if any, is `rebuilt`, to move onto `tip`. */
  | { kind: "base-lost"; rebuilt?: { commit: Commit; tip: string; trunk?: string | undefined } | undefined }
  /** Its branch was at `from`, and has been made again with no step of its own. `note` tells people so. */
  | { kind: "branch-moved"; from: string; commit: Commit; trunk: string | undefined; note: string }
  | { kind: "made-draft" }
  | { kind: "left-out"; leftOut: LeftOut }
  | { kind: "warned"; text: string }
  | { kind: "handled"; keys: string[] }
  /** Why the pull request does not merge by itself just now. */
  | { kind: "merge-noted"; note: string | undefined }
  | { kind: "merge-tried"; attempt: MergeAttempt | undefined; note: string | undefined }
  /** People with write permission have commented since the run read its issue. */
  | { kind: "heard"; comments: TaskComment[] }
  | { kind: "wanted"; wanted: boolean }
  /** A person's action, or its new outcome. */
  | { kind: "acted"; record: ActionRecord }
  /** A `/nightloom` comment asks a run that is over for more. Its retry answers `threads`. */
  | { kind: "commanded"; request: string; threads: Round["threads"]; keys: string[] }
  | { kind: "retry-asked"; from: NonNullable<NewRun["retry"]> }
  | { kind: "settled" };

/** What is under a stacked run has changed. A pass finds that out, or else a step, which is then done again. */
export type Restacked = {
  kind: "restacked";
  stack: Stack | undefined;
  /** Where it goes when it leaves its stack. */
  onto?: Base | undefined;
  /** Its pull request now. One that is `lost` has ended by no wish of a person's, and another is opened. */
  pull?: Pick<PullRequestRecord, "number" | "url"> | "lost" | undefined;
  branchDeleted?: boolean | undefined;
};

/** How a step ended. */
export type StepResult =
  | Restacked
  | { kind: "passed" }
  /** `start` is absent when the run goes on from kept work, which first moves `onto` another base if it must. */
  | {
      kind: "prepared";
      branch: string;
      pushed: string | undefined;
      start?: Commit;
      onto?: Base | undefined;
      trunk?: string | undefined;
    }
  /** The forge has a pull request that the store did not know of. */
  | { kind: "pull-request-found"; branch: string; pushed: string; pullRequest: PullRequestRecord }
  | { kind: "agent-finished"; note: string; noTestNeeded?: string | undefined }
  /** A follow-up's agent saw no need for a change. */
  | { kind: "left-unchanged"; said: string }
  /** `testRequest` is set when the change has no failing test. It is what the builder hears, if it goes back. */
  | { kind: "proved"; proof: Proof; testRequest?: string | undefined }
  | { kind: "reviewed"; review: ReviewRecord }
  /** `clean`: git made it alone, so the change itself is the same. `trunk` is given when a stacked run has moved. */
  | { kind: "merge-made"; commit: Commit; clean: boolean; trunk?: string | undefined }
  /** The head cannot be pushed until these commits are brought in. */
  | { kind: "merge-needed"; merge: Omit<MergeStep, "kind"> }
  /** The branch holds an earlier push of ours that a crash kept off the record. */
  | { kind: "push-found"; commit: string }
  | { kind: "branch-deleted" }
  | { kind: "delivered"; pullRequest: PullRequestRecord }
  /** It ends in words, with no change to deliver. */
  | { kind: "answered"; reason?: string; note?: string }
  /** The step is done once more, at no cost to the run. */
  | { kind: "again"; reason: string }
  /** The work is not good enough. This uses an attempt. */
  | { kind: "rejected"; by: "agent" | "checks" | "review"; reason: string; feedback: string }
  /** The agent was stopped at work. This uses a continuation. */
  | { kind: "stopped"; reason: string }
  /** With `until: "admitted"` it has no wait of its own. Left out: a minute. */
  | { kind: "parked"; cause: ParkCause; reason: string; until?: number | "admitted" | undefined }
  /** The installation is at fault, not the agent. */
  | { kind: "broken"; reason: string }
  | { kind: "blocked"; cause: BlockCause; reason: string }
  | { kind: "budget-spent"; reason: string };

/** What a pass, a conductor or a person does to a run. */
export type OutsideEvent =
  | Restacked
  /** `stack` is given for a task that starts on top of a pull request. */
  | { kind: "admitted"; settings: Record<string, unknown>; stack?: Stack | undefined }
  /** `hasCopy`: the working copy that it was left with is on this host. */
  | { kind: "taken"; conductor: string; host: RunHost; hasCopy: boolean }
  /** A conductor that had the run died of its own work, as when it ran out of memory. */
  | { kind: "crashed" }
  | { kind: "cancelled"; cause: "unqueued" | "by-user" }
  /** With no answers, a held change is allowed as it is. */
  | { kind: "unblocked"; answers: TaskComment[] }
  | { kind: "settings-changed"; settings: Record<string, unknown> }
  /** `keys` name what it deals with. `baseCommit` is brought in first, and then no builder is needed. */
  | {
      kind: "follow-up";
      followUp: FollowUp;
      reason: string;
      keys: string[];
      baseCommit?: string;
      threads?: Round["threads"];
    }
  | { kind: "pull-request-ended"; state: "merged" | "closed" };

/** What `transition` takes. */
export type RunEvent = Fact | StepResult | OutsideEvent;

/** What an event is judged by. */
export type Rules = {
  limits: { attempts: number; continuations: number; followUps: number };
  now: number;
};
