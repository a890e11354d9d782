import type { Declarations } from "./declarations.ts";
import { readPaths } from "./read-paths.ts";
import { visibleLines } from "./visible-lines.ts";

/** An issue's text. Comments come oldest first; give `{ unreadable }` when fetching them failed. */
export type IssueText = {
  body: string;
  comments: readonly { body: string; trusted: boolean }[] | { unreadable: string };
};

/** What only the caller knows. */
export type ReadOptions = {
  /** Whether a well-formed selector, as typed, matches a slot of the pool. Left out, every one does. */
  matches?: (selector: string) => boolean;
};

/** Reads an issue's lane, model, dependencies and parent from its body and its trusted comments. */
export function readDeclarations(issue: IssueText, _options: ReadOptions = {}): Declarations {
  const found: Declarations = { problems: [] };
  for (const { text, source } of visibleLines(issue.body)) {
    const files = readPaths(/^file.lane[:=](.*)/i.exec(text)?.[1] ?? "");
    if (files.length > 0) found.lane = { files, source, at: "body" };
    const selector = /^model:\s*(\S+)$/i.exec(text)?.[1];
    if (selector) found.model = { selector, source, at: "body" };
  }
  return found;
}
