export {
  chooseTier,
  type RoleTiers,
  type TierChoice,
  type TierRequest,
  type Unusable,
} from "./choose-tier.ts";
export { CHAIN_WEIGHTS, classifyRisk, type Risk, type Signals, type Task } from "./classify-risk.ts";
export {
  type CostRange,
  type CostRequest,
  estimateCost,
  type PaidStep,
  type Price,
} from "./estimate-cost.ts";
