export {
  chooseTier,
  type RoleTiers,
  type TierChoice,
  type TierRequest,
  type Unusable,
} from "./choose-tier.ts";
export { classifyRisk, type Risk, type Signals, type Task } from "./classify-risk.ts";
export {
  type CostRange,
  type CostRequest,
  estimateCost,
  type PaidStep,
  type Price,
} from "./estimate-cost.ts";
export { type CheckRecord, type Detection, estimateDetection } from "./estimate-detection.ts";
export type { Outcome } from "./history.ts";
export { type LadderAdvice, type LadderOptions, recommendLadder } from "./recommend-ladder.ts";
export { createServerProbe, type ServerProbe, type ServerProbeOptions } from "./server-probe.ts";
