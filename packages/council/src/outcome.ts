import type { Line } from "./material.ts";

/** How much a finding matters, gravest first. */
export const SEVERITIES = ["blocker", "major", "minor", "nit"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** `undecided` is never a pass. */
export type Verdict = "ship" | "fix" | "rethink" | "undecided";

/** What one reviewer says is wrong, before anyone has checked it. */
export type Claim = {
  /** Left out: it is about the whole change. */
  file?: string;
  /** Left out: it is about the whole file. */
  line?: number;
  severity: Severity;
  title: string;
  evidence: string;
  suggestion?: string;
};

/** A claim with the code on its line, by which the line is found if its number is wrong. */
export type QuotedClaim = Claim & { quote?: string };

/** A finding of an earlier review: a `Finding` will do. Its `excerpt` finds its line again after an edit. */
export type EarlierFinding = Claim & { id?: string; excerpt?: Line[] };

/** One judge's vote on one finding. `model` is the one that held the seat at the time. */
export type Vote = {
  seat: string;
  model: string;
  vote: "agree" | "dispute" | "neutral";
  reason: string;
  /** The judge's own, where it differs. */
  severity?: Severity;
};

/** An author's answer to a tie on its finding. */
export type Rebuttal = { action: "defend" | "amend" | "withdraw"; argument: string };

/** One fault, with everyone who reported it and how the judges voted. */
export type Finding = Claim & {
  id: string;
  /** Ids of seats and of outside reviews. */
  authors: string[];
  /** What each author said, in its own words. The first speaks for them all. */
  reports: (Claim & { author: string })[];
  /** The lines that it points at. */
  excerpt: Line[];
  /** There is no such file or line, though its authors were asked to correct it. */
  unplaced?: true;
  /** An earlier review reported it too. It keeps the id that it had there. */
  repeated?: true;
  votes: Vote[];
  /** Agreeing votes, plus each further seat that found it unprompted. */
  agree: number;
  dispute: number;
  status: "confirmed" | "disputed" | "contested" | "singleton" | "withdrawn";
  /** Fewer than two votes for or against. */
  thin: boolean;
  /** Log-odds that it is real, given the judges' history. */
  weight: number;
  /** Confirmed by count, but not by weight. Never true of a blocker. */
  demoted: boolean;
  /** It must reach the change's author: it is confirmed, an unrefuted blocker, or an undisputed major one. */
  stands: boolean;
  rebuttal?: Rebuttal;
};

/** How a seat's replies could be read. The last two cast no votes. */
export type SeatState = "clean" | "repaired" | "unstructured" | "dead";

/** From the best to the worst. */
export const SEAT_STATES: SeatState[] = ["clean", "repaired", "unstructured", "dead"];

/** What one seat did. */
export type SeatRecord = {
  id: string;
  model: string;
  family: string;
  lens?: string;
  state: SeatState;
  /** Its review in its own words; of an unstructured seat, the text that could not be read. */
  summary: string;
  /** 1 is the review that its peers thought best. Equal reviews share a rank. */
  rank?: number;
  cost: number;
  calls: number;
  /** Time spent waiting for its replies. */
  ms: number;
};

/** One model's time in one place, the chair's included. `state` is the worst of its replies at any stage. */
export type Stint = {
  seat: string;
  model: string;
  state: SeatState;
  cost: number;
  calls: number;
  ms: number;
};

/** Anything that made a review less than what was asked for. */
export type Degradation = {
  kind: "substitution" | "dropped-seat" | "failed-seat" | "refusal" | "chair" | "gateway" | "record";
  message: string;
};

/** Why there is no verdict. After an `outage`, the same review can succeed later: at `until`, if known. */
export type Undecided = {
  cause: "outage" | "budget" | "interrupted" | "empty" | "other";
  detail: string;
  until?: number;
};

/** Who gave the verdict. `overruled`: the chair said ship over a blocker that rules it out. */
export type Decider = { kind: "chair" | "stand-in"; model: string; overruled: boolean } | { kind: "tally" };

/** Whether a finding of the previous review was dealt with. */
export type FollowUp = Claim & { id?: string; state: "fixed" | "open" | "unchecked" };

/** All that a council found and decided. */
export type CouncilOutcome = {
  verdict: Verdict;
  summary: string;
  /** Present exactly when the verdict is `undecided`. */
  undecided?: Undecided;
  decidedBy: Decider;
  /** By severity, then by how many found them. Those that the judges refuted come last. */
  findings: Finding[];
  /** How many findings were left out, since they repeat one of `material.wrongFindings`. */
  dismissed: number;
  earlier: FollowUp[];
  seats: SeatRecord[];
  stints: Stint[];
  /** Reviews from files, which are judged but never judge. */
  outside: { id: string; summary: string; rank?: number }[];
  /** Files that fewer than two seats read. */
  uncovered: string[];
  degradations: Degradation[];
  /** US dollars, replies saved by an earlier try included. */
  cost: number;
};
