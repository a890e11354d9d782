// What people and review bots have said since a run began, and what of it is still open.
import type { Comment, Feedback } from "@nightloom/forge";
import type { Run } from "@nightloom/runs";
import { type Intent, plainIntent, saysWait } from "../conversation/intent.ts";
import { lateComments, versionOf } from "../conversation/thread.ts";
import { visibleText } from "../text/visible-text.ts";

/** A remark on the pull request, or a comment on the issue. */
export type Remark = Feedback & {
  /** Changes when a person edits it. A bot edits its summary after each push, so there it does not. */
  version: string;
  /** The agent had it in its brief: `early` from the start, and `late` from a later turn on. */
  heard?: "early" | "late" | undefined;
};

export type Conversation = {
  /** A model must say what these want. */
  unsorted: Remark[];
  requests: Remark[];
  /** Who has said that it must not merge yet, and has not taken that back. */
  heldBy: string | undefined;
  /** Names the latest go-ahead, if it came after the last request. */
  release: string | undefined;
};

type Known = Pick<Run, "task" | "handled">;

export const doneKey = ({ version }: Remark): string => `comment:${version}`;

export const sortedKey = ({ version }: Remark, intents: Intent[]): string =>
  `sorted:${version}:${intents.join()}`;

/** Oldest first. */
export function collectRemarks({ task }: Known, feedback: Feedback[], comments: Comment[]): Remark[] {
  const late = new Set(lateComments(task, comments));
  const briefed = new Set(task.comments.map(({ late }) => late));
  const onIssue = comments
    .filter(({ trusted, ours }) => trusted && !ours)
    .map((comment): Remark => {
      const { id, author, body, createdAt } = comment;
      const version = versionOf(comment);
      const remark = { id: `issue-${id}`, author, body, createdAt, version };
      if (!late.has(comment)) return { ...remark, heard: "early" };
      return { ...remark, heard: briefed.has(version) ? "late" : undefined };
    });
  const onPull = feedback.map((remark) => ({
    ...remark,
    version: remark.bot ? remark.id : versionOf(remark),
  }));
  return [...onIssue, ...onPull].sort((a, b) => a.createdAt - b.createdAt);
}

export function readConversation({ handled }: Known, remarks: Remark[]): Conversation {
  const keys = new Set(handled);
  const sorted = new Map(
    handled.flatMap((key): [string, Intent[]][] => {
      const [kind, version = "", intents] = key.split(":");
      return kind === "sorted" ? [[version, intents ? (intents.split(",") as Intent[]) : []]] : [];
    }),
  );
  const conversation: Conversation = { unsorted: [], requests: [], heldBy: undefined, release: undefined };
  const holders = new Set<string>();

  for (const typed of remarks) {
    const isDone = typed.heard === "early" || keys.has(doneKey(typed)) || keys.has(`comment:${typed.id}`);
    const remark = isDone ? typed : { ...typed, body: visibleText(typed.body) };
    const plain = isBotsAnswer(remark) ? "talk" : plainIntent(remark.body);
    const intents = plain ? [plain] : sorted.get(remark.version);
    const asks = isRequest(remark, intents ?? []);
    if (!isDone && !intents) conversation.unsorted.push(remark);
    else if (!isDone && asks) conversation.requests.push(remark);
    if (!remark.bot) weigh(conversation, holders, remark, intents ?? [], asks);
  }
  return { ...conversation, heldBy: [...holders].join(" and ") || undefined };
}

/** Only people hold a merge, or let it go ahead. */
function weigh(
  conversation: Conversation,
  holders: Set<string>,
  remark: Remark,
  intents: Intent[],
  asks: boolean,
): void {
  const releases = intents.includes("release");
  if (releases) holders.clear();
  if (remark.approves) holders.delete(remark.author);
  if (intents.includes("hold") || saysWait(remark.body)) holders.add(remark.author);
  if (asks) conversation.release = undefined;
  else if (releases || remark.approves) conversation.release = remark.version;
}

/** What cannot be told counts as a request, except in an approval. */
function isRequest({ approves, heard }: Remark, intents: Intent[]): boolean {
  if (intents.length === 0) return !approves;
  return intents.includes("request") && heard !== "late";
}

/** A bot answers every reply, and two programs could go on for ever. */
function isBotsAnswer({ bot, author, inline }: Remark): boolean {
  const above = inline?.above ?? [];
  return Boolean(bot) && above[0]?.author === author && above.length > 1;
}
