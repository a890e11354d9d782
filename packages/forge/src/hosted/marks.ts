import type { Written } from "../core/keep-edits.ts";
import { safeKey } from "../core/safe-key.ts";

/** What a marked text is. */
type Kind = "comment" | "issue" | "review" | "finding" | "answer";

/** GitHub's limit is 65,536 characters. */
const MOST_CHARACTERS = 65_000;
const CUT_NOTICE = "\n\n*Cut short here: the forge takes no longer text.*";

// A mark counts only at the very start, where quoting our text cannot put it.
const MARK = /^<!-- nightloom:(\w+) ([\w-]+)(?: ([\w-]+))? -->\s*/;

/** Cuts a text to what a forge takes, saying so. */
function fitBody(text: string, most = MOST_CHARACTERS): string {
  if (text.length <= most) return text;
  const kept = text.slice(0, most - 100).toWellFormed();
  const inCode = (kept.match(/^```/gm)?.length ?? 0) % 2 === 1;
  return `${kept}${inCode ? "\n```" : ""}${CUT_NOTICE}`;
}

/** Cuts a title to one line that both forges take. */
export function fitTitle(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= 240 ? line : `${line.slice(0, 239).toWellFormed()}…`;
}

/** Puts an invisible mark before a text, by which a repeated write finds the first. */
export function mark(kind: Kind, key: string, text: string, note?: string): string {
  return fitBody(`<!-- nightloom:${kind} ${safeKey(key)}${note ? ` ${note}` : ""} -->\n\n${text.trim()}`);
}

/** Parts a text from its mark. Anyone can type a mark, so check the author too. */
export function readMark(body: string | null | undefined): {
  kind?: string;
  key?: string;
  note?: string;
  text: string;
} {
  const text = (body ?? "").replaceAll("\r\n", "\n");
  const [whole = "", kind, key, note] = MARK.exec(text) ?? [];
  return { kind, key, note, text: text.slice(whole.length) };
}

/** Whether a text has this mark, with any key if none is given. */
export function hasMark(body: string | null | undefined, kind: Kind, key?: string): boolean {
  const found = readMark(body);
  return found.kind === kind && (key === undefined || found.key === safeKey(key));
}

// It ends a pull request's body, whose first line people and the forge both read. People may write below it.
const RECORD = /\n{0,2}<!-- nightloom:text (\w*) ([\w.,]*) -->\n*/;
const LONGEST_RECORD = 8000;

/** A pull request's body, with a record of the parts that we wrote. */
export function addRecord(body: string, { title, sections }: Written): string {
  const hashes = sections.map((section) => section.join(".")).join(",");
  return hashes.length > LONGEST_RECORD ? body : `${body}\n\n<!-- nightloom:text ${title} ${hashes} -->`;
}

/** Cuts a pull request's body so that its record fits too. */
export const fitPullBody = (text: string): string => fitBody(text, MOST_CHARACTERS - LONGEST_RECORD);

/** Parts a pull request's body from its record. */
export function readRecord(typed: string | null | undefined): { body: string; written?: Written } {
  const text = (typed ?? "").replaceAll("\r\n", "\n");
  const [whole, title = "", hashes] = RECORD.exec(text) ?? [];
  if (!whole) return { body: text };
  const sections = hashes ? hashes.split(",").map((section) => section.split(".")) : [];
  return { body: text.replace(whole, "\n\n").trim(), written: { title, sections } };
}
