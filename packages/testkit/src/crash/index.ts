export { brokenPromises } from "./broken-promises.ts";
export { type CrashNight, comesFree, createCrashNight } from "./crash-night.ts";
export { MOMENTS, type Moment, type Point } from "./effects.ts";
export * from "./faults.ts";
export { dice, killAtRandom } from "./random-kills.ts";
export type { IssueKind } from "./scenario.ts";
