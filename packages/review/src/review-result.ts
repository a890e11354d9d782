import type { CouncilOutcome, CouncilPlan, Degradation } from "@nightloom/council";

/** A file of the change that no model was shown. */
export type SkippedFile = {
  path: string;
  reason: "lock file" | "generated" | "binary" | "may hold keys" | "council.skip";
};

/** A file that brings something in which no seat read. Such a change is for a person to merge. */
export type UnreadFile = { path: string; reason: string };

/** A council's outcome, with what it was about and how it was reached. Plain data: it survives JSON. */
export type ReviewResult = CouncilOutcome & {
  id: string;
  /** Where the run and its reports are saved. */
  folder: string;
  /** What was reviewed, in a few words. */
  subject: string;
  files: string[];
  skipped: SkippedFile[];
  unread: UnreadFile[];
  /** How alike the seats were, as a sentence. */
  likeness: string;
  /** Which gateway carried the calls. */
  gateway: string;
  startedAt: number;
  ms: number;
};

/** What a review would do. */
export type ReviewPlan = Pick<ReviewResult, "subject" | "files" | "skipped" | "likeness"> &
  CouncilPlan & {
    seats: { id: string; model: string; family: string; lens?: string; fallbacks: string[] }[];
    chair?: string;
    maxCost?: number;
    degradations: Degradation[];
  };
