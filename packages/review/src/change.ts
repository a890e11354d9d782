import {
  type Background,
  type Degradation,
  type EarlierFinding,
  type Material,
  MaterialError,
  type OutsideReview,
  type SearchHit,
} from "@nightloom/council";
import type { SkippedFile, UnreadFile } from "./review-result.ts";

/** Gives a file of the repository, or nothing if there is none. */
export type ReadFile = (path: string) => Promise<string | undefined>;

/** Gives the lines that hold a text, up to a limit. */
export type Search = (text: string, options?: { wholeWord?: boolean }) => Promise<SearchHit[]>;

/** The tracked files, as they are after the change. Models may see any of them. */
export type TrackedFiles = { read: ReadFile; search: Search };

/** Where a review is remembered: under a branch, and as a review of one `scope` of it, such as the index. */
export type MemoryKey = { branch: string; scope?: string };

/** What is to be reviewed. */
export type Change = {
  diff?: string;
  /** Whole files, such as a design document. */
  documents?: { path: string; text: string }[];
  /** Names the change in reports and errors. */
  subject?: string;
  task?: string;
  repository?: TrackedFiles;
  /** Without a repository, reads a changed file to show the code around each hunk. Models cannot call it. */
  readFile?: ReadFile;
  /** From `readReviewNotes`. */
  notes?: string;
  /** More for the seats to know, each under its title: comments, claims, what the checks said. */
  background?: Background[];
  /** What the previous review wanted fixed. */
  earlierFindings?: EarlierFinding[];
  /** What a person has marked wrong. */
  wrongFindings?: EarlierFinding[];
  outside?: OutsideReview[];
  memoryKey?: MemoryKey;
};

/** A change as the council will read it. Plain data. */
export type SavedChange = {
  subject: string;
  material: Material;
  skipped: SkippedFile[];
  unread: UnreadFile[];
  outside: OutsideReview[];
  /** From `fingerprintOf`. */
  fingerprint: string;
  /** Whether the change came with a repository. */
  canLook: boolean;
  memoryKey?: MemoryKey;
  degradations: Degradation[];
};

/** The largest change that is reviewed. Skipped files count only against `rawBytes`. */
export const LIMITS = { bytes: 10 * 1024 * 1024, files: 10_000, rawBytes: 200 * 1024 * 1024 } as const;

/** The error for a change past the limits. */
export function tooLarge(subject: string): Error {
  return new MaterialError(
    `${subject} is past the limit of 10 MB and 10,000 files, or 200 MB with skipped files; review it in smaller pieces`,
  );
}

const NOTES_FILES = ["REVIEW.md", ".github/REVIEW.md", ".nightloom/review.md", "AGENTS.md", "CLAUDE.md"];

/** The repository's advice to reviewers. Read it at the base, so that a change cannot write its own rules. */
export async function readReviewNotes(readFile: ReadFile): Promise<string | undefined> {
  for (const path of NOTES_FILES) {
    const notes = (await readFile(path))?.trim();
    if (notes) return notes;
  }
  return undefined;
}
