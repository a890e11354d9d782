// Outside text as Markdown that stays text.
import { defuse } from "@nightloom/forge";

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

/** A model's prose, as a quotation that holds no HTML or image, and that an open code block cannot outlast. */
export function quoted(text: string): string {
  const inert = defuse(text.trim())
    .replace(/<(?=[a-z/!?])/gi, "<\u2060")
    .replaceAll("![", "!\u2060[");
  return inert.replace(/^/gm, "> ");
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
