import { checkText, checkTexts } from "./check-input.ts";
import { LaneIndex } from "./lane-index.ts";
import { parseEntry, parseFile, patternsOverlap } from "./pattern.ts";

/**
 * The first entry of `a` that overlaps `b`, with the entry of `b` that it meets. Given a lane and a
 * repository's `sensitive` globs, it tells whether and where the lane touches them.
 */
export function findOverlap(a: readonly string[], b: readonly string[]): [string, string] | undefined {
  checkTexts("The first lane", a);
  checkTexts("The second lane", b);
  const index = new LaneIndex<string>();
  for (const entry of b) for (const pattern of parseEntry(entry)) index.add(pattern, entry);
  for (const entry of a) {
    for (const pattern of parseEntry(entry)) {
      const other = index.find(pattern);
      if (other !== undefined) return [entry, other];
    }
  }
  return undefined;
}

/** Whether some file could lie in both lanes of files, folders and globs. When in doubt, it could. */
export function lanesOverlap(a: readonly string[], b: readonly string[]): boolean {
  return findOverlap(a, b) !== undefined;
}

/** Whether a real file, named from the top of the repository, lies in a lane. */
export function pathInLane(path: string, lane: readonly string[]): boolean {
  checkText("path", path);
  checkTexts("lane", lane);
  const file = parseFile(path);
  return lane.some((entry) => parseEntry(entry).some((pattern) => patternsOverlap(pattern, file)));
}
