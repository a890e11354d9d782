import { safeKey } from "../core/safe-key.ts";

/** What a marked text is. */
type Kind = "comment" | "issue" | "review" | "finding" | "answer";

/** GitHub's limit is 65,536 characters. */
export const MOST_CHARACTERS = 65_000;
const CUT_NOTICE = "\n\n*Cut short here: the forge takes no longer text.*";

const REPEAT_WINDOW_MS = 30 * 24 * 3600_000;

// A mark counts only at the very start, where quoting our text cannot put it.
const MARK = /^<!-- nightloom:(\w+) ([\w-]+)(?: ([\w-]+))? -->\s*/;

/** Cuts a text to what a forge takes, saying so. */
export function fitBody(text: string, most = MOST_CHARACTERS): string {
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

/** From when to look for an issue that an earlier call made. It is a day's start, so that the reply can be cached. */
export function repeatWindowStart(now: number): string {
  return new Date(now - REPEAT_WINDOW_MS).toISOString().replace(/T.*/, "T00:00:00Z");
}
