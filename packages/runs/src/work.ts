import type { EarlierFinding, Verdict } from "@nightloom/council";
import type { Proof } from "@nightloom/proof";
import type { Candidates } from "./candidates.ts";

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
  /** The pushed commit that `head` was made again from, and that a push may therefore drop. */
  replaces?: string | undefined;
  leftOut?: LeftOut | undefined;
};

/** What an agent's last turn left out of the commit: ignored files, and submodules that it edited inside. */
export type LeftOut = { ignored: string[]; submodules: string[] };

/** One command's result on one commit. */
export type CheckRecord = {
  /** The kind of step that ran it. */
  step: string;
  command: string;
  head: string;
  passed: boolean;
  /** It failed once and passed when run again. */
  flaky?: boolean;
  /** It gave a report, test by test. */
  reported?: boolean;
  /** By its report, the tests that failed only the first time. */
  flakyTests?: string[];
  failsOnBase?: boolean | undefined;
  /** Set when it fails only as the base does, which does not count. A linter's list is empty. */
  oldFailures?: string[];
  /** Set when the base fails too, but not like this. */
  newFailures?: string[];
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
  /** Those that do not stand. A person may mark one wrong, and it then stays away too. */
  otherFindings?: EarlierFinding[] | undefined;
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
export type Work = Pick<Commit, "parents" | "files" | "replaces" | "leftOut"> & {
  branch: string;
  base?: Base | undefined;
  head?: string | undefined;
  /** While `base` is another run's work: the commit of the real base that the stack grew from. */
  trunk?: string | undefined;
  /** The base of the run whose branch this one has taken over. */
  earlierBase?: string | undefined;
  /** Where the branch was last seen on the forge. */
  pushed?: string | undefined;
  /** A commit whose protected changes a person has allowed. */
  approved?: string | undefined;
  /** The commit for which a `ship` verdict stands. */
  shipped?: string | undefined;
  checks: CheckRecord[];
  reviews: ReviewRecord[];
  /** The latest proof. It names its commit. */
  proof?: Proof | undefined;
  /** The builder's reason for a change with no test. */
  noTestNeeded?: string | undefined;
  askedForTest?: boolean;
  /** The change that passed its checks, while the builder adds a test to it. */
  beforeTest?: Commit | undefined;
  candidates?: Candidates | undefined;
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

/** The newest commit under a run that holds no unmerged work. Only its files are trusted as a maintainer's. */
export function trustedBase(run: { id: string; work: Work }): string {
  return run.work.trunk ?? commitsOf(run).base;
}

/** Whether this command has passed on the head, or failed there only as it does on the base. */
export function hasPassed({ checks, head }: Work, command: string): boolean {
  return checks.some(
    (check) => check.head === head && check.command === command && (check.passed || check.oldFailures),
  );
}

/** The proof of a run's head. One of an earlier commit says nothing of it. */
export function proofOfHead({ proof, head }: Work): Proof | undefined {
  return proof?.commit === head ? proof : undefined;
}

/** The last run of each command on a commit. */
export function latestChecks(checks: CheckRecord[], commit: string | undefined): CheckRecord[] {
  const onCommit = checks.filter(({ head }) => head === commit);
  return [...new Map(onCommit.map((check) => [check.command, check])).values()];
}
