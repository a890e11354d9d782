export type { Diagnosis } from "./diagnosis.ts";
export { messageOf } from "./message-of.ts";
export { money } from "./money.ts";
