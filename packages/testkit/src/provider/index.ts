export type { Vendor } from "./rule.ts";
export * from "./script.ts";
export * from "./start-provider.ts";
