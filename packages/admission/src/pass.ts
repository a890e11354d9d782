import type { Declarations } from "./declarations.ts";

/** What tells a job from the others: a number, or a name such as "ENG-12". */
export type JobId = number | string;

/** A job. Lanes are compared within one `repo`; with only one, leave it out everywhere. */
export type JobRef = {
  repo?: string;
  issue: JobId;
  /** Where the issue is filed, when several repositories share a tracker. Left out: `repo`. */
  tracker?: string;
};

/** A numbered issue, and the repository that its work goes to. */
export type IssueRef = { repo: string; issue: number; tracker?: string };

/** How an answer names a job: with the type of id, and the `repo`, that it was given. */
export type RefOf<Given extends JobRef> = [Given] extends [{ repo: string }]
  ? { repo: string; issue: Given["issue"] }
  : { repo?: string; issue: Given["issue"] };

/** Something that is out until `until` (epoch milliseconds), if that is known. */
export type Outage = { reason: string; until?: number };

/** An issue that asks to start, or a run that asks to go on. */
export type QueuedIssue<Ref extends JobRef = IssueRef> = Ref & {
  labels?: readonly string[];
  /** The files, folders and globs that it may change, beside those that it declares. */
  lane?: readonly string[];
  declarations?: Declarations;
  /** Why the issue's file cannot be read. */
  broken?: string;
  /** Why its labels lead to no repository or chain. */
  unroutable?: string;
  /** A stranger changed it after it was queued. */
  editedByStranger?: boolean;
  /** The agent's question, while it has no answer. */
  question?: string;
  /** The state of each declared or native dependency. A declared one that is left out is `unknown`. */
  dependencies?: readonly { issue: Ref["issue"]; state: "open" | "closed" | "missing" | "unknown" }[];
  /** The forge's own parent link. A declared parent wins. */
  parent?: Ref["issue"];
  /** Its chain changes no file, so it needs no lane and opens no pull request. */
  readOnly?: boolean;
  /** A parked run that goes on, or a follow-up on its own pull request. It has its lane, and goes first. */
  resumes?: boolean;
  /** What earlier runs used up since the issue was last queued or retried. */
  used?: { attempts?: number; continuations?: number };
  /** What the run will probably cost from here on. Left out: `runSpend`. */
  estimate?: number;
  /** Set when one of its roles has no usable model. A `wait` from tiering fits as it is. */
  noModel?: Outage;
  /** Set when its agent runs on a plan whose limit is reached. */
  planLimit?: { until?: number };
  /** Since when passes have held it for its lane. After a day, no priority overtakes it. */
  laneHeldSince?: number;
};

/** Any job that can be queued: it needs no `repo`, and its id may be a name. */
export type Job = QueuedIssue<JobRef>;

/** Work that occupies files: those it declared, and those it really changed. */
export type Occupant<Ref extends JobRef = IssueRef> = Ref & {
  lane?: readonly string[];
  declarations?: Declarations;
  /** Leave it out when the probe failed; the declared lane stands. */
  touched?: readonly string[];
  /** The issues whose unmerged work it is built on, bottom first. */
  stackedOn?: readonly Ref["issue"][];
};

/** A run that has not ended. A job that an earlier pass admitted fits as it is. */
export type LiveRun<Ref extends JobRef = IssueRef> = Occupant<Ref> & {
  parent?: Ref["issue"];
  /** It keeps its lane, but no worker. */
  parked?: boolean;
  readOnly?: boolean;
  /** What it will probably still spend, which new runs must leave to it. Left out: `estimate`. */
  stillToSpend?: number;
  estimate?: number;
};

/** One of our own unmerged pull requests. */
export type OpenPullRequest<Ref extends JobRef = IssueRef> = Occupant<Ref> & {
  /** How to name it to a person: a URL, or a branch. */
  name?: string;
  /** A draft that was given up occupies nothing and counts towards no limit. */
  givenUp?: boolean;
  /** It is no draft and no work on it is left, so another job may start on top of it. */
  finished?: boolean;
};

/** One repository's settings and state. */
export type RepoRules = {
  name: string;
  paused?: boolean;
  /** Its own cap on runs at a time. */
  workers?: number;
  /** Files that occupy nothing. Left out: lock files and changelogs. */
  sharedFiles?: readonly string[];
  /** Replaces `limits.stack`. */
  stack?: number;
};

/** Everything that one pass decides from. A limit that is left out does not apply. */
export type Pass<Ref extends JobRef = IssueRef> = {
  queued: readonly QueuedIssue<Ref>[];
  runs?: readonly LiveRun<Ref>[];
  pullRequests?: readonly OpenPullRequest<Ref>[];
  repos?: readonly RepoRules[];
  limits: {
    workers: number;
    openPullRequests?: number;
    attempts?: number;
    continuations?: number;
    runSpend?: number;
    /** The most pull requests in one stack. Left out: no job starts on top of another. */
    stack?: number;
  };
  /** Dollars left of the budget. */
  budgetLeft?: number;
  /** The setting that a hold tells people to raise when money is short. Left out: "budgetLeft". */
  budgetName?: string;
  paused?: boolean;
  /** Free bytes where working copies go, and the least that must be free to start a run. */
  disk?: { free: number; needed: number };
  /** How many more runs the pool can carry now, and when that changes. */
  allowance?: { runs: number; until?: number };
  /** Epoch milliseconds. Only `laneHeldSince` needs it. */
  now?: number;
};

/** A pass over jobs of the caller's own type. */
export type PassOf<Given extends Job> = Omit<Pass<JobRef>, "queued"> & { queued: readonly Given[] };

/** Why an issue waits. */
export type HoldReason =
  | "paused"
  | "broken-issue"
  | "unroutable"
  | "untrusted-edit"
  | "bad-declaration"
  | "already-running"
  | "blocked"
  | "open-pull-request"
  | "dependency"
  | "attempts"
  | "continuations"
  | "sibling"
  | "lane"
  | "workers"
  | "repo-cap"
  | "pull-request-limit"
  | "disk"
  | "budget"
  | "plan-limit"
  | "no-model";

/** What stands in an issue's way. `admitted` is a run that this pass starts; `queued` is an issue that waits too. */
export type Holder<Ref extends JobRef = RefOf<IssueRef>> =
  | ({ kind: "run" | "pull-request" | "admitted" | "queued" | "issue" } & Ref)
  | { kind: "person" | "limit" | "pool" };

/** Why an issue waits, in a tag and in a sentence, and until when if that is known. */
export type Hold<Ref extends JobRef = JobRef> = {
  reason: HoldReason;
  detail: string;
  holder: Holder<Ref>;
  until?: number;
};

/** An issue that waits. */
export type Held<Ref extends JobRef = RefOf<IssueRef>> = Ref & Hold<Ref>;

/** A job that starts from the last of the pull requests `on`. They are its stack, bottom first. */
export type Stacked<Ref extends JobRef = RefOf<IssueRef>> = Ref & { on: Ref["issue"][] };

/** Every queued issue is `admitted` or `held`, in the order of its turn. */
export type Decision<Given extends Job = QueuedIssue> = {
  admitted: Given[];
  held: Held<RefOf<Given>>[];
  /** The admitted jobs that start on top of a pull request, if there are any. */
  stacked?: Stacked<RefOf<Given>>[];
};
