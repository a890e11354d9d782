import { excerpt } from "../process/output.ts";

/** The start and the end of a text, with a note of how much was left out. */
export function shorten(text: string, head: number, tail: number): string {
  const short = excerpt(head, tail);
  short.add(text);
  return short.text();
}
