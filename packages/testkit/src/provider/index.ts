export * from "./script.ts";
export * from "./start-provider.ts";
