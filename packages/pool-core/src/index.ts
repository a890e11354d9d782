export { classifyFailure } from "./classify-failure.ts";
export { afterFailure, afterSuccess, leaseTrial, returnTrial, statedWait } from "./cooldown.ts";
export type { Failure, FailureKind, Reply } from "./failure.ts";
export type { Bench, Cooldown, Health, HealthChange, HealthRecord, SlotState } from "./health.ts";
export { applyChanges, healthKeys, slotState } from "./health.ts";
export { type Pool, parsePool } from "./parse-pool.ts";
export { type Claim, type ClaimRequest, Picker, type Refusal } from "./picker.ts";
export { matchesModel, resolveSelector, type Selection, type ThinkingLevel, type Tier } from "./selector.ts";
export { type Problem, type Slot, splitModel } from "./slot.ts";
