import { createHash } from "node:crypto";

/** A hash of some strings, in hex. */
export function digest(...texts: string[]): string {
  return createHash("sha256").update(JSON.stringify(texts)).digest("hex");
}

/** Cuts a text to a number of bytes, and shows that it was cut. */
export function clip(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  return `${Buffer.from(text).subarray(0, bytes).toString()} […]`;
}

/** Puts untrusted text between two markers that it cannot forge, since they hold its own hash. */
export function fence(name: string, text: string): string {
  const tag = `${name}-${digest(text).slice(0, 12)}`;
  // Only the council's own lines may start so.
  const inert = text.replace(/^(?=Stage: |Vote on: |Answer on: )/gm, " ");
  return `<${tag}>\n${inert}\n</${tag}>`;
}

/** A path on one line: quoted only where it needs to be. */
export const showPath = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path);

/** Where a finding is, as reports write it: `cart.js:12`, `cart.js` or `the whole change`. */
export function describePlace({ file, line }: { file?: string; line?: number }): string {
  if (file === undefined) return "the whole change";
  return line === undefined ? showPath(file) : `${showPath(file)}:${line}`;
}

/** An amount as the council's messages write it, with enough digits that a small cost does not read as nothing. */
export const money = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
