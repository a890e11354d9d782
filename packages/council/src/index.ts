export type {
  Answer,
  Ask,
  AskRequest,
  Failure,
  Progress,
  Reply,
  SavedReplies,
  SavedReply,
  Stage,
} from "./ask.ts";
export type { CallOptions } from "./calls.ts";
export { MAX_SEATS } from "./check-options.ts";
export { type CouncilOptions, holdCouncil } from "./hold-council.ts";
export { type JudgeRecord, learnJudges, type Votes, weighVotes } from "./judges.ts";
export {
  type Background,
  type Exhibit,
  exhibitOfText,
  type Line,
  type Material,
  MaterialError,
} from "./material.ts";
export type { Lens, Model, Seat } from "./models.ts";
export {
  type Claim,
  type CouncilOutcome,
  type Decider,
  type Degradation,
  type EarlierFinding,
  type Finding,
  type FollowUp,
  type Rebuttal,
  SEVERITIES,
  type SeatRecord,
  type SeatState,
  type Severity,
  type Stint,
  type Undecided,
  type Verdict,
  type Vote,
} from "./outcome.ts";
export { parseDiff } from "./parse-diff.ts";
export { type Agenda, type CouncilPlan, planCouncil } from "./plan-council.ts";
export { LENSES } from "./prompts.ts";
export type { Repository, SearchHit } from "./repository.ts";
export { type OutsideReview, readOutsideReview } from "./review-stage.ts";
export { describePlace, money } from "./text.ts";
