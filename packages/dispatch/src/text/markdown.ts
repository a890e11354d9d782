// Outside text as Markdown that stays text.
import { defuse } from "@nightloom/forge";
import { isPlainProse } from "./visible-text.ts";

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

/** A block that nothing in the text can close. */
export function fenced(text: string, language = ""): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** A path or a command, on one line. */
export function code(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** A model's text, with no HTML and no image. */
function inert(text: string): string {
  return defuse(text.trim())
    .replace(/<(?=[a-z/!?])/gi, "<\u2060")
    .replaceAll("![", "!\u2060[");
}

/** A model's text as a quotation, which an open code block cannot outlast. */
export function quoted(text: string): string {
  return inert(text).replace(/^/gm, "> ");
}

/** A model's text as plain paragraphs. It has no heading that could pass for one of ours. */
export function prose(text: string): string {
  const plain = inert(text)
    .split(/(^```.*?^```)/ms)
    .map((part, at) => (at % 2 === 1 ? part : part.replace(/^ {0,3}#{1,6} +(.+)/gm, "**$1**")))
    .join("");
  return isPlainProse(plain) ? plain : quoted(text);
}

/** What is shown only after a click, or nothing when there is no text. */
export function folded(summary: string, text: string | false | undefined): string | undefined {
  return text ? `<details><summary>${summary}</summary>\n\n${text}\n\n</details>` : undefined;
}

/** A text of about `most` characters. A log's start and end say more than its middle. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const [start, end] = [text.slice(0, most / 2), text.slice(-most / 2)];
  return `${start}\n\n[${text.length - most} characters are left out here.]\n\n${end}`.toWellFormed();
}

/** Joins the parts that are there into paragraphs. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A heading and its text, or nothing when there is no text. */
export function section(heading: string, text: string | false | undefined): string | undefined {
  return text ? `## ${heading}\n\n${text}` : undefined;
}

const LONGEST_LIST = 100;

export function bullets(items: string[]): string {
  const more = items.length > LONGEST_LIST ? [`and ${items.length - LONGEST_LIST} more`] : [];
  return [...items.slice(0, LONGEST_LIST), ...more].map((item) => `- ${item}`).join("\n");
}
