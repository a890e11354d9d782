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

/** A trusted person's remark on a pull request. `id` stays the same when it is edited. */
export type Feedback = {
  id: string;
  author: string;
  body: string;
  path?: string;
  line?: number;
  createdAt: number;
};

/** A review of one commit. A comment on a line that the diff does not show moves into the body. */
export type Review = {
  commit: string;
  body: string;
  comments: InlineComment[];
  /** Letters, digits and underscores that are kept with the review, for `findReview` to give back. */
  tag?: string;
};

/** A comment on a line of the new file. One `key` is one comment, across pushes. */
export type InlineComment = { key: string; path: string; line: number; body: string };

/** A CI job that failed. */
export type FailedJob = {
  /** New for each run of the job, so that one failure can be told from the next. */
  id: string;
  name: string;
  url?: string;
  /** The end of its log or, where the forge has none, its summary. */
  log: string;
};

/** What CI says of a commit. It is `pending` until every job has ended. */
export type Checks = { kind: "none" | "pending" | "passed" } | { kind: "failed"; jobs: FailedJob[] };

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
