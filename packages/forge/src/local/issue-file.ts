import { Document, stringify } from "yaml";
import type { LabelChange } from "../core/issue.ts";
import { changeLabels, normalLabel } from "../core/labels.ts";
import { type Entry, Mistake, readList, readText, splitFrontMatter } from "./front-matter.ts";

/** What an issue file says. */
export type IssueText = { title: string; body: string; labels: string[]; closed: boolean; entries: Entry[] };

const KEY_FIELD = "nightloom-key";

/** Reads an issue file, or throws a `Mistake`. */
export function parseIssueFile(text: string): IssueText {
  const { lines, entries, openingLine, closingLine } = splitFrontMatter(text);
  const find = (key: string) => entries.find((entry) => entry.key === key);
  const [title, labels, state] = [find("title"), find("labels"), find("state")];
  const body = lines
    .slice(closingLine)
    .join("")
    .replace(/\r\n?/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  const name = (title && readText(title)) || /^#{1,6}[ \t]+(.+)/.exec(body)?.[1]?.trim();
  if (!name)
    throw new Mistake(
      title?.first ?? openingLine,
      'there is no title; add "title: What to do" to the front matter',
    );
  return {
    title: name,
    body,
    labels: [...new Set(labels ? readList(labels).map(normalLabel) : [])],
    closed: state ? isClosed(state) : false,
    entries,
  };
}

function isClosed(entry: Entry): boolean {
  const state = readList(entry).join(" ").toLowerCase() || "open";
  if (state !== "open" && state !== "closed") {
    throw new Mistake(entry.first, `"${state}" is not a state; write "state: open" or "state: closed"`);
  }
  return state === "closed";
}

/** Finds a label that was typed where it does not count: under a misspelt key, or without its comma. */
export function findStrayLabel({ entries, labels }: IssueText, label: string): Mistake | undefined {
  if (labels.includes(label)) return undefined;
  const holdsLabel = (line: string) =>
    line
      .toLowerCase()
      .replace(/#.*/s, "")
      .split(/[\s,[\]"'`]+/)
      .includes(label);
  const entry = entries.find(({ key, lines }) => key !== "title" && lines.some(holdsLabel));
  if (!entry) return undefined;
  const cause = entry.key === "labels" ? "is not a label of its own here" : `stands under "${entry.key}"`;
  return new Mistake(entry.first, `"${label}" ${cause}; write labels: [${label}, another-label]`);
}

const labelsLine = (labels: string[]): string => {
  const list = new Document(labels).toString({
    collectionStyle: "flow",
    flowCollectionPadding: false,
    lineWidth: 0,
  });
  return `labels: ${list.trim()}`;
};

/** The file with its labels changed and every other line as it was. */
export function rewriteLabels(text: string, change: LabelChange): string {
  const { lines, entries, openingLine, closingLine } = splitFrontMatter(text);
  const entry = entries.find(({ key }) => key === "labels");
  const before = entry ? readList(entry) : [];
  const after = changeLabels(before, change);
  if (after.join() === before.join()) return text;
  const lineEnd = /[\r\n]+$/.exec(lines[openingLine - 1] ?? "")?.[0] ?? "\n";
  const { first, last } = entry ?? { first: closingLine, last: closingLine - 1 };
  const comments = lines.slice(first - 1, last).filter((line) => line.trimStart().startsWith("#"));
  const remark = /\s+#[^"']*$/.exec(` ${entry?.lines[0] ?? ""}`)?.[0] ?? "";
  return lines
    .toSpliced(first - 1, last - first + 1, labelsLine(after) + remark + lineEnd, ...comments)
    .join("");
}

/** The text of a new issue file. `key` lets a repeated call find it. */
export function formatIssueFile(issue: {
  key: string;
  title: string;
  body: string;
  labels?: string[];
}): string {
  const title = stringify(issue.title.replace(/\s+/g, " "), {
    defaultStringType: "QUOTE_DOUBLE",
    lineWidth: 0,
  });
  const head = [`title: ${title.trim()}`, labelsLine(issue.labels ?? []), `${KEY_FIELD}: ${issue.key}`];
  return `---\n${head.join("\n")}\n---\n\n${issue.body.trimEnd()}\n`;
}

/** Whether `formatIssueFile` wrote this issue for the key. */
export function hasKey({ entries }: IssueText, key: string): boolean {
  return entries.some((entry) => entry.key === KEY_FIELD && entry.lines[0] === key);
}
