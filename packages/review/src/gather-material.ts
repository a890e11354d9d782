import {
  type Claim,
  exhibitOfText,
  type Material,
  MaterialError,
  type OutsideReview,
  parseDiff,
} from "@nightloom/council";
import pLimit from "p-limit";
import { addContext } from "./add-context.ts";
import type { SkippedFile } from "./review-result.ts";
import type { CouncilSettings } from "./settings.ts";
import { skipRule } from "./skip-files.ts";

/** Gives a file of the repository, or nothing if there is none. */
export type ReadFile = (path: string) => Promise<string | undefined>;

/** What is to be reviewed. */
export type Change = {
  diff?: string;
  /** Whole files, such as a design document. */
  documents?: { path: string; text: string }[];
  /** Names the change in reports and errors. */
  subject?: string;
  task?: string;
  /** Reads a file as it is after the change, to show the code around each hunk. */
  readFile?: ReadFile;
  /** From `readReviewNotes`. */
  notes?: string;
  /** What the previous review wanted fixed. */
  earlierFindings?: Claim[];
  outside?: OutsideReview[];
};

/** A change as the council will read it. Plain data. */
export type Dossier = {
  subject: string;
  material: Material;
  skipped: SkippedFile[];
  outside: OutsideReview[];
};

/** The largest change that is reviewed. */
export const LIMITS = { bytes: 10 * 1024 * 1024, files: 10_000 } as const;

/** Past this many files, the diff's own context has to do: each file may be a request to a forge. */
const MAX_FILES_WITH_CONTEXT = 200;
const NOTES_FILES = ["REVIEW.md", ".github/REVIEW.md", ".nightloom/review.md", "AGENTS.md", "CLAUDE.md"];

/** The error for a change past the limits. */
export function tooLarge(subject: string): Error {
  return new MaterialError(
    `${subject} is past the limit of 10 MB and 10,000 files; review it in smaller pieces`,
  );
}

/** The repository's advice to reviewers. Read it at the base, so that a change cannot write its own rules. */
export async function readReviewNotes(readFile: ReadFile): Promise<string | undefined> {
  for (const path of NOTES_FILES) {
    const notes = (await readFile(path))?.trim();
    if (notes) return notes;
  }
  return undefined;
}

/** Reads the diff, leaves out what no model should see, and adds the code around the rest. */
export async function gatherMaterial(change: Change, { skip }: CouncilSettings = {}): Promise<Dossier> {
  const {
    diff = "",
    documents = [],
    subject = "the change",
    task,
    notes,
    earlierFindings,
    outside = [],
  } = change;
  const bytes = documents.reduce(
    (total, { text }) => total + Buffer.byteLength(text),
    Buffer.byteLength(diff),
  );
  if (bytes > LIMITS.bytes) throw tooLarge(subject);
  const changed = parseDiff(diff, subject);
  if (changed.length + documents.length > LIMITS.files) throw tooLarge(subject);

  const whySkipped = skipRule(skip);
  const skipped: SkippedFile[] = [];
  const shown = [...changed, ...documents.map(({ path, text }) => exhibitOfText(path, text))].filter(
    (file) => {
      const reason = whySkipped(file);
      if (reason) skipped.push({ path: file.path, reason });
      return !reason;
    },
  );
  const files = await pLimit(8).map(shown, async (file) => {
    const partial =
      shown.length <= MAX_FILES_WITH_CONTEXT && file.notes.every((note) => !/^\w+ file$/.test(note));
    const text = partial && file.lines.length > 0 ? await change.readFile?.(file.path) : undefined;
    return text === undefined ? file : addContext(file, text);
  });
  const material = { files, task, notes, earlierFindings, skipped: skipped.map(({ path }) => path) };
  return { subject, material, skipped, outside };
}
