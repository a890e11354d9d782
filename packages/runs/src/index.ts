export * from "./actions.ts";
export { outcomesOf, recordedCost } from "./attempts.ts";
export type * from "./candidates.ts";
export type * from "./conversation.ts";
export { statusOnDelivery } from "./delivery.ts";
export type * from "./events.ts";
export { type HeldRuns, type HoldRecord, holdNeedsPerson } from "./holds.ts";
export { newRun, type RunOrigin } from "./new-run.ts";
export type * from "./run.ts";
export {
  type Attention,
  type Cause,
  type RunView,
  SHOWN_STATES,
  type ShownState,
  type Viewpoint,
} from "./shown.ts";
export * from "./stack.ts";
export * from "./status.ts";
export { stepStatus } from "./step-status.ts";
export type { AgentStep, Chain, ChainStep, JudgingStep, MergeStep, OwnStep, Placed, Step } from "./steps.ts";
export { BUILD, builderOf, isReadOnly, roleOf, writes } from "./steps.ts";
export { issueOf, type JobName, jobOf, nameOf, type Subject } from "./subject.ts";
export { transition } from "./transition.ts";
export * from "./view.ts";
export * from "./work.ts";
