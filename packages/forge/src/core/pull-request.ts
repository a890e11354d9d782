/** A pull request on any forge. */
export type PullRequest = {
  /** On the local forge, the number of its issue, or 0 when it has none. */
  number: number;
  /** The issue that a `nightloom/NUMBER-…` branch names. */
  issue?: number;
  /** A web address, or the path of the report. */
  url: string;
  state: "open" | "merged" | "closed";
  draft: boolean;
  title: string;
  body: string;
  branch: string;
  /** The commit at the branch's tip. */
  head: string;
  /** The branch that it merges into. */
  base: string;
  /** The forge closed it, because its base was deleted. `retarget` brings it back. */
  orphaned?: boolean;
};

/** A pull request to open or update. Its branch must have been pushed. */
export type NewPullRequest = {
  branch: string;
  base: string;
  title: string;
  /** A body that is too long is cut at its end, so put `Closes #N` first. */
  body: string;
  draft?: boolean;
  /** A person asked for a retry: open a new pull request even though an earlier one has ended. */
  again?: boolean;
};

/** A submitted remark on a pull request, by a trusted person or a review bot. `id` stays when it is edited. */
export type Feedback = {
  id: string;
  author: string;
  body: string;
  createdAt: number;
  /** Its author is one of `reviewBots`. */
  bot?: boolean;
  /** It is an approval, whose text may be empty. */
  approves?: boolean;
  inline?: InlinePlace;
};

/** What an inline comment is about. */
export type InlinePlace = {
  /** The same for all comments of one thread. */
  thread: string;
  path: string;
  /** Whether `line` counts in the file before the change, or after it. */
  side: "old" | "new";
  /** Left out: the whole file. */
  line?: number;
  /** The first line, where several are marked. */
  startLine?: number;
  /** The code has changed since, so `line` counts in the version that `hunk` shows. */
  outdated?: boolean;
  /** The part of the diff that ends at the line. */
  hunk: string;
  /** The thread's earlier comments, oldest first. A stranger's has no body. */
  above: { author: string; body?: string }[];
};

/** A review of one commit. A comment on a line that the diff does not show moves into the body. */
export type Review = {
  commit: string;
  body: string;
  comments: InlineComment[];
  /** Up to 12,000 letters, digits, `_` and `-` that are kept with the review, for `findReview` to give back. */
  tag?: string;
  /** The body has every finding already, so a comment that cannot be placed is left out. */
  bodyHasAll?: boolean;
};

/** A comment on a line of the new file. One `key` is one comment, across pushes. */
export type InlineComment = { key: string; path: string; line: number; body: string };

/** A CI job that failed. */
export type FailedJob = {
  /** New for each run of the job, so that one failure can be told from the next. */
  id: string;
  name: string;
  url?: string;
  /** Its annotations, and the end of its log or, where the forge has none, its summary. */
  log: string;
  /** Why no change to the code can mend it, such as an account that is out of minutes. */
  unmendable?: string;
};

/** What CI says of a commit. */
export type Checks =
  | { kind: "none" | "passed" }
  /** There are jobs, and every one was skipped. */
  | { kind: "skipped" }
  /** `failed` names the jobs that have failed so far, and `waiting` those that wait for a person. */
  | { kind: "pending"; failed?: string[]; waiting?: string[] }
  /** Jobs that were only cancelled with a failed one, or that are allowed to fail, are not listed. */
  | { kind: "failed"; jobs: FailedJob[] }
  /** The token may not see this commit's CI, so it is not known whether there is any. */
  | { kind: "unreadable"; detail: string };

/** Where an open pull request stands on its way to a merge. */
export type MergeState = {
  /** Changes with anything that might lift a refusal: reviews, checks, rules, the head. */
  stamp: string;
  queued: boolean;
  /** The last time that it left the merge queue. */
  removal?: { id: string; reason: string };
};

/** The rules that the forge enforces on a branch. What the token may not read is left out. */
export type BranchRules = { signedCommits?: boolean; linearHistory?: boolean };

/** What a pull request from one branch into another must keep to. */
export type PullRules = BranchRules & {
  /** Why the branch cannot be pushed at all, and the way out. */
  refusal?: string;
};

/** The account that the token belongs to. The forge knows a commit by `email` as that account's. */
export type Account = { login: string; name: string; email: string };

/** How a pull request's commits reach its base. */
export type MergeMethod = "squash" | "merge" | "rebase";

/** What came of asking for a merge. */
export type MergeOutcome =
  | { kind: "merged" }
  | { kind: "queued" }
  | {
      kind: "refused";
      reason: "head-moved" | "conflict" | "base-checked-out" | "not-allowed";
      detail: string;
    };
