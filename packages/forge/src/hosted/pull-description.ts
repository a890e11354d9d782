// A pull request's body on a server, with an invisible record of the parts that we wrote.
import { describeText, keepEdits, type PullText, type Written } from "../core/keep-edits.ts";
import { fitBody, MOST_CHARACTERS } from "./marks.ts";

// It ends a pull request's body, whose first line people and the forge both read. People may write below it.
const RECORD = /\n{0,2}<!-- nightloom:text (\w*) ([\w.,]*) -->\n*/;
const LONGEST_RECORD = 8000;

const KEPT_EDITS = "The description above keeps your edits. This one is up to date with the last push.";

function addRecord(body: string, { title, sections }: Written): string {
  const hashes = sections.map((section) => section.join(".")).join(",");
  return hashes.length > LONGEST_RECORD ? body : `${body}\n\n<!-- nightloom:text ${title} ${hashes} -->`;
}

/** Cuts a pull request's body so that its record fits too. */
export const fitPullBody = (text: string): string => fitBody(text, MOST_CHARACTERS - LONGEST_RECORD);

/** Parts a pull request's body from its record. */
export function splitDescription(typed: string | null | undefined): { body: string; written?: Written } {
  const text = (typed ?? "").replaceAll("\r\n", "\n");
  const [whole, title = "", hashes] = RECORD.exec(text) ?? [];
  if (!whole) return { body: text };
  const sections = hashes ? hashes.split(",").map((section) => section.split(".")) : [];
  return { body: text.replace(whole, "\n\n").trim(), written: { title, sections } };
}

/** A new pull request's body, with its record. */
export const firstDescription = (text: PullText): string => addRecord(text.body, describeText(text));

/**
 * The text that an open pull request should have. `current.body` has its record. Where a person's edits stand
 * in the way of the wanted body, `comment` holds that body, to be posted.
 */
export function updateDescription(current: PullText, wanted: PullText): PullText & { comment?: string } {
  const { body, written } = splitDescription(current.body);
  const update = keepEdits(written, { title: current.title, body }, wanted);
  return {
    title: update.title,
    body: written || !update.outdated ? addRecord(update.body, update.written) : current.body,
    comment: update.outdated ? `${KEPT_EDITS}\n\n---\n\n${wanted.body}` : undefined,
  };
}
