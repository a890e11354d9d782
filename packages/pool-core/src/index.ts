export { afterProbe, benchSlot, unbenchSlot } from "./bench.ts";
export { classifyFailure } from "./classify-failure.ts";
export type { SlotFailure, Timing } from "./cooldown.ts";
export { afterFailure, afterSuccess, leaseTrial, returnTrial, statedWait } from "./cooldown.ts";
export {
  type Attempt,
  createFailover,
  type Failover,
  FailoverError,
  type FailoverOptions,
  type SendOptions,
  type Sent,
} from "./failover.ts";
export { FAILURE_KINDS, type Failure, type FailureKind, type Reply } from "./failure.ts";
export type { Bench, Cooldown, Health, HealthChange, HealthRecord, SlotState } from "./health.ts";
export { applyChanges, healthKeys, slotState } from "./health.ts";
export { type Pool, parsePool } from "./parse-pool.ts";
export { type Claim, type ClaimRequest, Picker, type Refusal } from "./picker.ts";
export { newSlot, planRefresh, type RefreshPlan, type RefreshPolicy } from "./plan-refresh.ts";
export { failureMessage } from "./read-reply.ts";
export { isTooDear, type ScanResult, scoreOf } from "./score.ts";
export {
  matchesModel,
  resolveSelector,
  type Scope,
  type Selection,
  splitThinking,
  type ThinkingLevel,
  type Tier,
} from "./selector.ts";
export { type Problem, type Slot, type SlotSettings, splitModel } from "./slot.ts";
export { writePool } from "./write-pool.ts";
