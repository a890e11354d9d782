import { parseDiff } from "@nightloom/council";
import type { SkipRule } from "./skip-files.ts";

/** Stands for the lines that were taken out. */
export const DROPPED = "[too large to hold]";

/** Each file starts at `diff --git`, or in a plain diff at the two lines that name it. */
const GIT_FILE = /^(?=diff --git )/m;
const PLAIN_FILE = /^(?=--- .*\r?\n\+\+\+ .*\r?\n@@ )/m;

/** Takes the lines of skipped files out of a diff without parsing them, so that they do not count as its size. */
export function dropSkippedLines(diff: string, whySkipped: SkipRule): string {
  const shorten = (section: string): string => {
    const firstHunk = section.indexOf("\n@@ ");
    const holdsAnother = PLAIN_FILE.test(section.slice(firstHunk));
    if (firstHunk < 0 || holdsAnother || !/^(diff --git|---) /.test(section)) return section;
    const stub = `${section.slice(0, firstHunk)}\n@@ -0,0 +1 @@\n+${DROPPED}\n`;
    return parseDiff(stub).every((file) => whySkipped(file)) ? stub : section;
  };
  return diff
    .split(GIT_FILE.test(diff) ? GIT_FILE : PLAIN_FILE)
    .map(shorten)
    .join("");
}
