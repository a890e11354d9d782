import type { CrossResult, Proof } from "@nightloom/proof";
import type { TurnEnding } from "./run.ts";
import type { Commit } from "./work.ts";

/** What one of several agents made of the same task. */
export type BuiltCandidate = {
  /** Counted from 1. */
  number: number;
  selector: string;
  ending: TurnEnding;
  /** Absent when it changed nothing, or did not finish. */
  commit?: Commit | undefined;
};

/** How a candidate's change fared. */
export type CandidateResult = {
  number: number;
  passesChecks: boolean;
  proof?: Proof["result"] | undefined;
  /** By the number of each other candidate that has tests, and passes them itself. */
  underTestsOf: Record<number, CrossResult>;
};

/** The first build of a run that has several candidates. `results` is set once all are compared, best first. */
export type Candidates = { built: BuiltCandidate[]; results?: CandidateResult[] | undefined };
