export { BRANCH_PREFIX, branchName, isOwnBranch } from "./core/branch-name.ts";
export { defuse } from "./core/defuse.ts";
export type { CodeHost, Forge, Remote, Tracker } from "./core/forge.ts";
export { ForgeError } from "./core/forge-error.ts";
export * from "./core/issue.ts";
export type * from "./core/pull-request.ts";
export { isRemote } from "./core/remote-address.ts";
export {
  FORGE_KINDS,
  FORGES,
  type ForgeKind,
  type ForgeOptions,
  HOSTED_KINDS,
  type HostedKind,
  openForge,
  recogniseForge,
} from "./registry.ts";
