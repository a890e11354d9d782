// Which parts of an issue's conversation the agent reads, and how much of them.

import { createHash } from "node:crypto";
import type { Comment, QueuedIssue } from "@nightloom/forge";
import { counted } from "@nightloom/format";
import type { RunTask, TaskComment } from "@nightloom/runs";
import { shorten } from "../text/markdown.ts";
import { visibleText } from "../text/visible-text.ts";

const LONGEST_BODY = 66_000;
const LONGEST_COMMENT = 16_000;
const LONGEST_THREAD = 50_000;
/** Comments up to this length are kept first, so that pasted logs push out no decision. */
const SHORT_COMMENT = 2000;
/** What a comment costs beside its text. */
const OVERHEAD = 80;
const MOST_NAMES = 5;

/** A comment under the issue or, with `issue`, in one that it links to. */
export type Said = Comment & { issue?: number; vouched?: boolean };

type Asked = Pick<QueuedIssue, "author" | "queued">;

/** Names a comment or a remark with the text that it has now. */
export function versionOf({ id, body }: { id: string; body: string }): string {
  return createHash("sha256").update(`${id} ${body}`).digest("hex").slice(0, 10);
}

/** Why a comment counts, if it does. Whoever set the label has read what the reporter had written by then. */
export function trustOf(
  said: Said,
  { author, queued }: Asked,
): "writer" | "reporter" | "vouched" | undefined {
  if (said.trusted) return "writer";
  if (said.vouched) return "vouched";
  if (!queued || said.author !== author) return undefined;
  const isJustBefore = said.updatedAt === said.createdAt && queued.after?.includes(said.id);
  return said.updatedAt < queued.at || isJustBefore ? "reporter" : undefined;
}

const count = (number: number): string => counted(number, "comment");

export function toTaskComment({ id, author, body }: Comment): TaskComment {
  return { id, author, body: shorten(visibleText(body), LONGEST_COMMENT) };
}

/** The issue's text and comments as the agent gets them, and a sentence for each kind of thing that it does not get. */
export function composeThread(
  issue: Asked & { body: string },
  all: Said[],
): Pick<RunTask, "body" | "comments"> & { leftOut: string[] } {
  const said = all.filter(({ ours }) => !ours);
  const counting = said.filter((one) => trustOf(one, issue));
  const strangers = said.filter((one) => !trustOf(one, issue));
  const kept = fitThread(counting);
  const body = visibleText(issue.body);
  const comments = kept.map((one): TaskComment => {
    const from = trustOf(one, issue);
    return {
      ...toTaskComment(one),
      ...(from !== "writer" && { from }),
      ...(one.issue && { issue: one.issue }),
    };
  });

  const names = [...new Set(strangers.map(({ author }) => author))];
  const who = names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? " and others" : "");
  const long = kept.filter((one) => one.body.length > LONGEST_COMMENT).length;
  const leftOut = [
    strangers.length > 0 &&
      `${count(strangers.length)} by ${who}, which nobody with write permission has vouched for`,
    kept.length < counting.length && `${count(counting.length - kept.length)}, since the thread is too long`,
    long > 0 && `the middle of ${count(long)} of over ${LONGEST_COMMENT} characters`,
    body.length > LONGEST_BODY && `the middle of the issue's text, which has over ${LONGEST_BODY} characters`,
  ];
  return {
    body: shorten(body, LONGEST_BODY),
    comments: comments.filter((comment) => comment.body !== ""),
    leftOut: leftOut.filter((sentence) => sentence !== false),
  };
}

/** Keeps the issue's own comments before those of linked ones, short before long, and new before old. */
export function fitThread<T extends Said>(comments: T[], room = LONGEST_THREAD): T[] {
  const rank = ({ issue, body }: Said): number =>
    2 * Number(issue !== undefined) + Number(body.length > SHORT_COMMENT);
  const kept = new Set<T>();
  let left = room;
  for (const comment of comments.toReversed().sort((a, b) => rank(a) - rank(b))) {
    const size = Math.min(comment.body.length, LONGEST_COMMENT) + OVERHEAD;
    if (size > left) continue;
    left -= size;
    kept.add(comment);
  }
  return comments.filter((comment) => kept.has(comment));
}

/** What people with write permission have written or edited since the run read its issue. Answers that it asked for are not among these. */
export function lateComments({ comments: known, heard }: RunTask, comments: Comment[]): Comment[] {
  const versions = new Set(heard);
  const own = known.filter(({ late, issue }) => !late && issue === undefined);
  const texts = new Map(own.map(({ id, body }) => [id, body]));
  function isHeard(comment: Comment): boolean {
    if (versions.has(versionOf(comment))) return true;
    // A run with no `heard` has its comments as they were typed.
    return texts.has(comment.id) && (!heard || texts.get(comment.id) === toTaskComment(comment).body);
  }
  return comments.filter((comment) => comment.trusted && !comment.ours && !isHeard(comment));
}
