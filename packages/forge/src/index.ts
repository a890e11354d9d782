export { branchName } from "./branch-name.ts";
export { defuse } from "./defuse.ts";
export type { Diagnosis, Forge, ForgeOptions, Remote } from "./forge.ts";
export { ForgeError } from "./forge-error.ts";
export type * from "./issue.ts";
export { openForge } from "./open-forge.ts";
export type * from "./pull-request.ts";
