import type { EarlierFinding, Verdict } from "@nightloom/council";

/** A commit of the base branch. */
export type Base = { ref: string; commit: string };

/** The commit that holds a run's work so far. */
export type Commit = {
  base: Base;
  head: string;
  /** The parents of the next commit. Attempts replace each other until one is pushed. */
  parents: string[];
  /** The files that `head` changes. */
  files: string[];
};

/** One command's result on one commit. */
export type CheckRecord = {
  /** The kind of step that ran it. */
  step: string;
  command: string;
  head: string;
  passed: boolean;
  /** It failed once and passed when run again. */
  flaky?: boolean;
  failsOnBase?: boolean | undefined;
  /** Of a failure only. */
  output?: string;
  durationMs: number;
};

/** One council's verdict on one commit. */
export type ReviewRecord = {
  head: string;
  verdict: Verdict;
  summary: string;
  /** The findings that stand, for the next review to check. */
  findings: EarlierFinding[];
  /** What the change brings in that no seat read, so that it never merges by itself. */
  unread?: { path: string; reason: string }[] | undefined;
  /** The findings as the builder is told them. */
  feedback: string;
  /** The result as a section of a pull request. */
  markdown: string;
  /** Where the whole review is saved, below the run's folder. */
  folder: string;
  cost: number;
};

/** A run's commits, and the evidence about each. It has no base or head before its first step. */
export type Work = Pick<Commit, "parents" | "files"> & {
  branch: string;
  base?: Base | undefined;
  head?: string | undefined;
  /** Where the branch was last seen on the forge. */
  pushed?: string | undefined;
  /** A commit whose protected changes a person has allowed. */
  approved?: string | undefined;
  /** The commit for which a `ship` verdict stands. */
  shipped?: string | undefined;
  checks: CheckRecord[];
  reviews: ReviewRecord[];
};

/** A run's base and head, which every step after the first has. */
export function commitsOf({ id, work }: { id: string; work: Work }): {
  base: string;
  baseRef: string;
  head: string;
} {
  if (!work.base || !work.head) throw new Error(`run ${id} has no base commit`);
  return { base: work.base.commit, baseRef: work.base.ref, head: work.head };
}

/** Whether this command has passed on the head. */
export function hasPassed({ checks, head }: Work, command: string): boolean {
  return checks.some((check) => check.passed && check.head === head && check.command === command);
}
