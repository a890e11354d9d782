// Each module named here exports one Part, under the name that it has in the Store, and its public types.

// 001: runs

// 002: pool health
export * from "./health/index.ts";

// 003: spend

// 004: the council's ledger

// 005: traces

export {};
