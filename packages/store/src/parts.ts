// Each module named here exports one Part, under the name that it has in the Store, and its public types.

// 006: controls
export * from "./controls/index.ts";
// 007 and 008: a fleet's conductors, and the files that they share
export * from "./fleet/roster.ts";
export * from "./fleet/shelf.ts";
// 002: pool health
export * from "./health/index.ts";
// 004: the council's ledger
export * from "./ledger/index.ts";
// 001: runs
export * from "./runs/index.ts";
// 003: spend
export * from "./spend/index.ts";
// 005: traces
export * from "./traces/index.ts";
