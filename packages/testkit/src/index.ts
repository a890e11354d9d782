export * from "./bins.ts";
export * from "./council-replies.ts";
export * from "./git.ts";
export * from "./peers.ts";
export * from "./postgres.ts";
export * from "./provider/index.ts";
export * from "./readme.ts";
export * from "./scratch.ts";
