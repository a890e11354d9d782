// The part that needs no Node, for the board's page.
export { duration } from "./duration.ts";
export { money } from "./money.ts";
export { withFlags } from "./with-flags.ts";
export { counted, inQuotes, listSome, shortCommit } from "./words.ts";
