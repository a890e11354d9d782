export { defineChains } from "./chains/define-chains.ts";
export { type ConductOptions, conduct, type Shift } from "./conduct.ts";
export { QUEUE_LABEL } from "./labels.ts";
export { mirrorFolder, placesOf } from "./places.ts";
export { type Approach, type Plan, planPass } from "./plan.ts";
export { hasEnded, hasFailed } from "./run/states.ts";
export type { Progress, Repo, RepoSettings, Site, Tracker, Workplace } from "./site.ts";
export { cancelRun, enqueueText, readForQueue, retryRun, unblockRun } from "./steer.ts";
export { describeState, resultText, wayOut } from "./text/status.ts";
