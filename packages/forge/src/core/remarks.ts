import { defuse } from "./defuse.ts";
import type { Feedback } from "./pull-request.ts";

const LONGEST_QUOTE = 200;

/** `review-bot` in the settings also names the App `review-bot[bot]`. */
export function isReviewBot(login: string, reviewBots: string[]): boolean {
  const names = reviewBots.map((name) => name.replace(/^@/, "").toLowerCase());
  return names.some((name) => [name, `${name}[bot]`].includes(login.toLowerCase()));
}

/** The start of a remark, for an answer that cannot stand below it. */
export function quoteRemark({ author, body, inline }: Feedback): string {
  const line = body.replace(/\s+/g, " ").trim();
  const start = line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE).toWellFormed()}…` : line;
  const place = inline ? ` on ${inline.path.replace(/\s+/g, " ")}` : "";
  return defuse(`> ${author}${place}: ${start}`);
}
