import { type NewRun, outcomesOf } from "@nightloom/runs";
import { type CheckRecord, estimateDetection, type LadderAdvice, recommendLadder } from "@nightloom/tiering";

/** A ladder, and what it rests on. */
export type Tuning = LadderAdvice & {
  /** How many judged attempts the history has. */
  attempts: number;
  /** The share of failures that checks and reviews are taken to catch. */
  detection: number;
  /** How many of the runs' own failures that share rests on. Absent when the user gave it. */
  detectionFailures?: number;
};

/** What a person made of work that passed. A pull request that may have merged by itself was seen by nobody. */
function judgementOf({ pullRequest, settings }: NewRun): "missed" | "accepted" | "unjudged" {
  if (pullRequest?.state === "closed") return "missed";
  return pullRequest?.state === "merged" && settings.merge !== "auto" ? "accepted" : "unjudged";
}

function recordOf(runs: readonly NewRun[]): CheckRecord {
  const record = { caught: 0, missed: 0, accepted: 0, unjudged: 0 };
  for (const run of runs.filter(({ work }) => work.files.length > 0)) {
    record.caught += run.attempts.filter(({ solved }) => solved === false).length;
    if (run.attempts.some(({ solved }) => solved)) record[judgementOf(run)]++;
  }
  return record;
}

/** Advises a ladder from past runs. With no `detection`, that is estimated from them too. */
export function adviseLadder(
  runs: readonly NewRun[],
  options: { maxCostPerTask: number; detection?: number | undefined },
): Tuning {
  const outcomes = runs.flatMap((run) =>
    outcomesOf(run).map((outcome) =>
      judgementOf(run) === "missed" ? { ...outcome, solved: false } : outcome,
    ),
  );
  const estimate = estimateDetection(recordOf(runs));
  const { maxCostPerTask, detection = estimate.detection } = options;
  return {
    ...recommendLadder(outcomes, { maxCostPerTask, detection }),
    attempts: outcomes.length,
    detection,
    ...(options.detection === undefined && { detectionFailures: estimate.failures }),
  };
}
