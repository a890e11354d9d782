import type { CouncilOutcome } from "@nightloom/council";

/** A file of the change that no model was shown. */
export type SkippedFile = { path: string; reason: "lock file" | "generated" | "binary" | "council.skip" };

/** A council's outcome, with what it was about and how it was reached. Plain data: it survives JSON. */
export type ReviewResult = CouncilOutcome & {
  id: string;
  /** What was reviewed, in a few words. */
  subject: string;
  files: string[];
  skipped: SkippedFile[];
  /** How many pieces the material was split into. */
  parts: number;
  /** How alike the seats were, as a sentence. */
  likeness: string;
  /** Which gateway carried the calls. */
  gateway: string;
  startedAt: number;
  ms: number;
};
