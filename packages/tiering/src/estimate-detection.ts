import { checkAmount } from "./bad-input.ts";

/** In one public run, a project's existing tests caught 24 of 129 wrong patches. */
export const USUAL_DETECTION = 0.19;

/** That figure counts as this many failures of your own, so that a few of those do not swing the estimate. */
const USUAL_WEIGHT = 10;

/** What became of attempts, counted. */
export type CheckRecord = {
  /** The checks turned them down. */
  caught: number;
  /** They passed the checks, and were found wrong afterwards. */
  missed: number;
  /** They passed the checks, and a person accepted them. */
  accepted: number;
  /** They passed the checks, and nobody has looked at them. */
  unjudged?: number;
};

/** How often checks catch a failure. */
export type Detection = {
  /** From 0 to 1, for `recommendLadder`. */
  detection: number;
  /** How many of your own failures it rests on. */
  failures: number;
};

/** Estimates the share of failures that checks catch. With no record it is 0.19. */
export function estimateDetection({ caught, missed, accepted, unjudged = 0 }: CheckRecord): Detection {
  for (const [name, count] of Object.entries({ caught, missed, accepted, unjudged }))
    checkAmount(name, count);
  // A miss shows only where someone looked. Catches count in the same share, or unread work would look perfect.
  const judged = missed + accepted;
  const seenCaught = judged === 0 ? 0 : (caught * judged) / (judged + unjudged);
  const failures = seenCaught + missed;
  return {
    detection: (seenCaught + USUAL_DETECTION * USUAL_WEIGHT) / (failures + USUAL_WEIGHT),
    failures: Math.round(failures),
  };
}
