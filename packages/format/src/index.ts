export * from "./browser.ts";
export type { Diagnosis } from "./diagnosis.ts";
export { messageOf } from "./message-of.ts";
export { printable, withoutCodes } from "./printable.ts";
