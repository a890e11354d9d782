import { posix } from "node:path";
import { compareAmong } from "./likeness.ts";
import { type Claim, SEVERITIES } from "./outcome.ts";
import type { PlacedClaim } from "./place-claims.ts";

type Authored = PlacedClaim & { author: string };

const SAME_PLACE_LINES = 3;
const NEARBY_LINES = 9;
/** Likeness counts for this much between two places that may belong to one fault. */
const APART = 0.6;
/** What is remembered can hide a finding, so it takes closer words than a merge does. */
const REMEMBERED = { samePlace: 0.45, elsewhere: 0.8 };

export const byGravity = (a: Pick<Claim, "severity">, b: Pick<Claim, "severity">): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

const wordsOf = ({ title, evidence }: Claim): string =>
  evidence.startsWith(title) ? evidence : `${title} ${evidence}`;

/** Fitted with `pnpm bench findings`. Few findings say little about which words are common, so it is higher. */
const thresholdFor = (claims: number): number => 0.25 + 0.3 / claims;

/** How far two places allow that their claims are about one fault, from 0 to 1. */
function closeness(a: PlacedClaim, b: PlacedClaim): number {
  if (a.file === undefined || b.file === undefined) return 1;
  if (a.file !== b.file) {
    // One reviewer points at the changed function, and another at its caller.
    const names = (claim: Claim, file: string) => claim.evidence.includes(posix.basename(file));
    return names(a, b.file) || names(b, a.file) ? APART : 0;
  }
  if (a.line === undefined || b.line === undefined || a.unplaced || b.unplaced) return 1;
  const distance = Math.abs(a.line - b.line);
  if (distance <= SAME_PLACE_LINES) return 1;
  return distance <= NEARBY_LINES ? APART : 0;
}

/** "No check of user" and "No check of order" are alike in all but the one word that matters. */
function namesAnother(a: Claim, b: Claim): boolean {
  const split = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const [first, second] = [split(a.title), split(b.title)];
  const differing = first.flatMap((word, at) => (word === second[at] ? [] : [[word, second[at] ?? ""]]));
  if (first.length !== second.length || first.length < 3 || differing.length !== 1) return false;
  const [own = "", other = ""] = differing.flat();
  const sameEvidence = a.evidence === b.evidence;
  return !sameEvidence && !split(a.evidence).includes(other) && !split(b.evidence).includes(own);
}

/**
 * Groups the claims that report one fault, the likest first. A merge counts as agreement, so the same place
 * is not enough: the words must be alike too. One reviewer's two claims are two faults, unless one is a copy.
 */
export function groupClaims<T extends Authored>(claims: T[]): T[][] {
  const compare = compareAmong(claims.map(wordsOf));
  const threshold = thresholdFor(claims.length);
  const likeness = (a: T, b: T): number => {
    const near = closeness(a, b);
    const score = near && near * compare(wordsOf(a), wordsOf(b));
    return score >= threshold && namesAnother(a, b) ? 0 : score;
  };
  const isCopy = (a: T, b: T): boolean => a.file === b.file && a.line === b.line && wordsOf(a) === wordsOf(b);
  const mayJoin = (first: T[], second: T[]): boolean => {
    const pairs = first.flatMap((a) => second.map((b) => [a, b] as const));
    if (pairs.some(([a, b]) => a.author === b.author && !isCopy(a, b))) return false;
    return pairs.reduce((sum, [a, b]) => sum + likeness(a, b), 0) >= threshold * pairs.length;
  };

  const alike = claims.flatMap((b, at) =>
    claims.slice(0, at).flatMap((a) => {
      const score = likeness(a, b);
      return score >= threshold ? [{ a, b, score }] : [];
    }),
  );
  const groups = new Map(claims.map((claim) => [claim, [claim]]));
  for (const { a, b } of alike.sort((x, y) => y.score - x.score)) {
    const [first = [], second = []] = [groups.get(a), groups.get(b)];
    if (first === second || !mayJoin(first, second)) continue;
    const joined = [...first, ...second];
    for (const claim of joined) groups.set(claim, joined);
  }
  return [...Map.groupBy(claims, (claim) => groups.get(claim)).values()];
}

/** A finding of an earlier review. `isPinned`: its line was found again by its code, so its place is sure. */
export type Remembered = PlacedClaim & { id?: string; isPinned: boolean };

/** Makes the function that says which finding of an earlier review a claim repeats, if any. */
export function matchRemembered(
  remembered: Remembered[],
  claims: PlacedClaim[],
): (claim: PlacedClaim) => Remembered | undefined {
  const compare = compareAmong([...remembered, ...claims].map(wordsOf));
  const margin = (old: Remembered, claim: PlacedClaim): number => {
    const isThere = closeness(old, claim) === 1;
    // The same words about other code, while the old line is still there, are another fault.
    if (old.file !== claim.file || (old.isPinned && !isThere) || namesAnother(old, claim)) return -1;
    const words = old.title === claim.title ? 1 : compare(wordsOf(old), wordsOf(claim));
    return words - (isThere ? REMEMBERED.samePlace : REMEMBERED.elsewhere);
  };
  return (claim) =>
    remembered
      .filter((old) => margin(old, claim) >= 0)
      .sort((a, b) => margin(b, claim) - margin(a, claim))[0];
}
