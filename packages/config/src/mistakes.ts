import { closest, distance } from "fastest-levenshtein";

/** Something wrong at a key of the file. */
export type Mistake = { path: PropertyKey[]; message: string };

/** A configuration that cannot be used. Each line of the message is `FILE:LINE: what, and the way out`. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly badInput = true;
}

/** The way out of a name that is not among the known ones. */
export function suggest(typed: string, known: string[]): string {
  if (known.length === 0) return "none is defined";
  const lower = known.map((candidate) => candidate.toLowerCase());
  const nearest = closest(typed.toLowerCase(), lower);
  const guess = `did you mean "${known[lower.indexOf(nearest)]}"?`;
  const near = distance(typed.toLowerCase(), nearest) <= Math.max(2, nearest.length / 3);
  return near || known.length === 1 ? guess : `${guess} The choices are ${known.join(", ")}`;
}
