import { type Claim, SEVERITIES } from "./outcome.ts";

/** One fault, with everyone who reported it. */
export type Merged = Claim & { authors: string[] };

const NEARBY_LINES = 3;
const COMMON = new Set(
  "the and that this with for not are but when which from into its has have will can does should would there then than any all was been line code".split(
    " ",
  ),
);

export const byGravity = (a: Claim, b: Claim): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

function stems(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}_]{3,}|\d+/gu) ?? [];
  return new Set(
    words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/(ing|ed|es|s|e)$/, "")),
  );
}

function likeness(a: string, b: string): number {
  if (a === b) return 1;
  const [first, second] = [stems(a), stems(b)];
  const shared = [...first].filter((stem) => second.has(stem)).length;
  return shared === 0 ? 0 : (2 * shared) / (first.size + second.size);
}

/**
 * A merge counts as agreement, so a wrong one would confirm a finding unread, while a missed one only
 * leaves two findings for the judges. Hence the same place is not enough: the words must be alike too.
 */
export function isSameFault(a: Claim, b: Claim): boolean {
  if (a.file !== b.file || Math.abs(a.line - b.line) > NEARBY_LINES) return false;
  const titles = likeness(a.title, b.title);
  const wholes = likeness(`${a.title} ${a.evidence}`, `${b.title} ${b.evidence}`);
  return a.line === b.line
    ? titles > 0.5 || (titles >= 0.2 && wholes >= 0.4)
    : titles >= 0.6 && wholes >= 0.4;
}

/** Merges reports of one fault. The gravest report speaks for them all. */
export function mergeClaims(claims: (Claim & { author: string })[]): Merged[] {
  const merged: Merged[] = [];
  for (const { author, ...claim } of claims.toSorted(byGravity)) {
    const same = merged.find((each) => isSameFault(each, claim));
    if (!same) merged.push({ ...claim, authors: [author] });
    else if (!same.authors.includes(author)) same.authors.push(author);
  }
  return merged;
}
