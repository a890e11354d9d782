// A round of review comments: what the agent is asked, and the reply that each thread gets.

import type { Feedback, InlinePlace } from "@nightloom/forge";
import { shortCommit } from "@nightloom/format";
import type { Round } from "@nightloom/runs";
import { code, fenced, paragraphs, prose, shorten } from "./markdown.ts";
import { visibleText } from "./visible-text.ts";

const LONGEST_REMARK = 8000;
const LONGEST_EARLIER = 1500;
const MOST_EARLIER = 6;
const HUNK_LINES = 30;
const LONGEST_REQUEST = 60_000;
const LONGEST_REPLY = 3000;

const REPLY = /^ {0,3}(?:[-*] +)?\**REPLY +(\d+)\**:\**(.*)$/i;

const HOW_TO_REPLY =
  "Answer each in your last message, in a paragraph of its own that begins like `REPLY 1:`. Say what you did, or why you did not. It is posted below the comment.";

type Asking = Feedback & { version: string };

/** As many threads as fit in one request. The others wait for the next round. */
export function planRound<T extends Asking>(
  requests: T[],
): { request: string; threads: Round["threads"]; taken: T[] } {
  const all = Map.groupBy(requests, ({ id, inline }) => inline?.thread ?? id).values();
  const parts: string[] = [];
  const threads: T[][] = [];
  let size = 0;
  for (const thread of all) {
    const text = describeThread(thread, threads.length + 1);
    size += text.length;
    if (size > LONGEST_REQUEST && threads.length > 0) break;
    parts.push(text);
    threads.push(thread);
  }
  const opening =
    "Your change is in a pull request. Do what its reviewers ask; where they ask for no change, make none.";
  return {
    request: paragraphs(`${opening} ${HOW_TO_REPLY}`, ...parts),
    threads: threads.flatMap((thread) => thread.slice(-1).map(toAddress)),
    taken: threads.flat(),
  };
}

/** Enough of a remark to answer it. */
function toAddress({ id, version, author, body, createdAt, inline }: Asking): Round["threads"][number] {
  return {
    id,
    version,
    author,
    body: body.slice(0, 300),
    createdAt,
    inline: inline && { ...inline, hunk: "", above: [] },
  };
}

function describeThread(remarks: Asking[], number: number): string {
  const inline = remarks.at(-1)?.inline;
  const asked = new Set(remarks.map(({ body }) => body));
  const earlier = (inline?.above ?? []).slice(-MOST_EARLIER).flatMap(({ author, body }) => {
    if (body === undefined) return `A comment by ${author}, who has no write permission, is left out.`;
    const text = visibleText(body);
    return asked.has(text) ? [] : `Earlier, ${author} wrote:\n${fenced(shorten(text, LONGEST_EARLIER))}`;
  });
  const said = remarks.map(({ author, bot, body }) => {
    const text = shorten(body, LONGEST_REMARK);
    return bot
      ? `${author}, a review bot that may be wrong, wrote:\n${fenced(text)}`
      : `${author} wrote:\n${text}`;
  });
  const heading = `### Comment ${number}${inline ? `, on ${describePlace(inline)}` : ""}`;
  return paragraphs(heading, inline?.hunk && fenced(endOfHunk(inline.hunk), "diff"), ...earlier, ...said);
}

function describePlace({ path, side, line, startLine, outdated }: InlinePlace): string {
  if (line === undefined) return `the file ${code(path)}`;
  const place = code(`${path}:${startLine && startLine !== line ? `${startLine}-` : ""}${line}`);
  const version =
    side === "old" ? "the old side of the diff, before your change" : "the new side of the diff";
  return `${place} (${version}${outdated ? "; the code has changed since" : ""})`;
}

/** A hunk ends at the line that the comment is on. */
function endOfHunk(hunk: string): string {
  const lines = hunk
    .trimEnd()
    .split("\n")
    .map((line) => line.slice(0, 300));
  return (lines.length > HUNK_LINES ? [lines[0], "…", ...lines.slice(-HUNK_LINES)] : lines).join("\n");
}

/** Parts an agent's last message into its replies, by number, and the rest. */
export function readReplies(message: string): { replies: Map<number, string>; rest: string } {
  const replies = new Map<number, string>();
  const rest: string[] = [];
  let open: number | undefined;
  for (const line of message.split(/\r?\n/)) {
    const [, number, start] = REPLY.exec(line) ?? [];
    if (number) open = Number(number);
    else if (line.trim() === "" && replies.get(open ?? 0)) open = undefined;
    if (open === undefined) rest.push(line);
    else replies.set(open, (start ?? `${replies.get(open)}\n${line}`).trim());
  }
  return { replies, rest: rest.join("\n").trim() };
}

/** How a round ended: what is on the forge now, or why the run stopped. */
export type RoundEnding =
  { kind: "pushed"; commit: string } | { kind: "unchanged" } | { kind: "stopped"; reason: string };

/** The reply for each thread. The first sentence is ours, so it is true whatever the agent claims. */
export function writeReplies({ threads, said = [] }: Round, ending: RoundEnding): string[] {
  if (ending.kind === "stopped")
    return threads.map(() => `This was not done. ${prose(shorten(ending.reason, LONGEST_REPLY))}`);
  const fact = ending.kind === "pushed" ? `Pushed ${shortCommit(ending.commit)}.` : "Nothing was changed.";
  const messages = said.map(readReplies);
  return threads.map((_, at) => {
    const own = messages.findLast(({ replies }) => replies.has(at + 1))?.replies.get(at + 1);
    const words = own || messages[0]?.rest || "The agent gave no reply to this.";
    return paragraphs(fact, prose(shorten(words, LONGEST_REPLY)));
  });
}
