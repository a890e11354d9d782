export { admit } from "./admit.ts";
export type { Declarations, Origin, Problem } from "./declarations.ts";
export { findOverlap, lanesOverlap, pathInLane } from "./lanes.ts";
export { DEFAULT_SHARED_FILES } from "./occupancy.ts";
export { type Limit, type Outlook, outlook } from "./outlook.ts";
export type {
  Decision,
  Held,
  Hold,
  Holder,
  HoldReason,
  IssueRef,
  Job,
  JobId,
  JobRef,
  LiveRun,
  Occupant,
  OpenPullRequest,
  Outage,
  Pass,
  PassOf,
  QueuedIssue,
  RefOf,
  RepoRules,
  Stacked,
} from "./pass.ts";
export type { Night } from "./play-night.ts";
export { type IssueText, type ReadOptions, readDeclarations } from "./read-declarations.ts";
