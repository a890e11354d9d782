import { parseDiff } from "@nightloom/git";
import type { Position } from "./wire.ts";

const MOST_LINES = 40;
const SIGNS = { add: "+", del: "-", normal: " ", hunk: "" };

/** The part of one file's diff that ends at a note's line. GitLab sends such a diff without a header. */
export function hunkUpTo(
  diff: string,
  { old_line, new_line }: Pick<Position, "old_line" | "new_line">,
): string {
  const lines = parseDiff(`diff --git a/file b/file\n--- a/file\n+++ b/file\n${diff}`)[0]?.lines ?? [];
  const end = lines.findIndex((line) =>
    new_line ? "new" in line && line.new === new_line : "old" in line && line.old === old_line,
  );
  const upToLine = lines.slice(0, end + 1);
  const hunk = upToLine
    .slice(upToLine.findLastIndex(({ kind, text }) => kind === "hunk" && text.startsWith("@@")))
    .slice(-MOST_LINES);
  return hunk.map(({ kind, text }) => SIGNS[kind] + text).join("\n");
}
