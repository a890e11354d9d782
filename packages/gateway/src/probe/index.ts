export { listModels, reportsIncident } from "./list-models.ts";
export { PROBE_TOKENS, type Probe, probeModel } from "./probe-model.ts";
export type { ListedModel } from "./read-listing.ts";
