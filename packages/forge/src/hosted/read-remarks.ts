// Which remarks on a pull request count as feedback, on any server.
import type { Feedback, InlinePlace } from "../core/pull-request.ts";
import { isReviewBot } from "../core/remarks.ts";
import { readMark } from "./marks.ts";
import type { People } from "./people.ts";
import type { WireComment } from "./wire.ts";

/** A comment or a review. */
export type Remark = Pick<WireComment, "id" | "body" | "user"> & {
  created_at?: string;
  submitted_at?: string;
};

/** A comment that is feedback, with what its thread had said before it. */
type ThreadEntry<Comment> = { comment: Comment; feedback: Feedback; above: InlinePlace["above"] };

/** Gives undefined for a marked text, and for an author who is neither trusted nor one of `bots`. */
export async function toFeedback(
  people: People,
  kind: string,
  remark: Remark,
  bots: string[],
): Promise<Feedback | undefined> {
  const { kind: marked, text: body } = readMark(remark.body);
  const author = remark.user?.login;
  if (marked || !author) return undefined;
  const bot = isReviewBot(author, bots);
  if (!bot && !(await people.isTrusted(author))) return undefined;
  const createdAt = Date.parse(remark.created_at ?? remark.submitted_at ?? "");
  return { id: `${kind}-${remark.id}`, author, body, createdAt, ...(bot && { bot }) };
}

/** The feedback in a thread. Of a comment that is neither feedback nor ours, `above` holds only the author. */
export async function feedbackInThread<Comment extends WireComment>(
  people: People,
  thread: Comment[],
  read: (comment: Comment) => Promise<Feedback | undefined>,
): Promise<ThreadEntry<Comment>[]> {
  const ours = await people.keepOurs(thread.filter(({ body }) => readMark(body).kind));
  const above: InlinePlace["above"] = [];
  const entries: ThreadEntry<Comment>[] = [];
  for (const comment of thread) {
    const feedback = await read(comment);
    if (feedback) entries.push({ comment, feedback, above: [...above] });
    const author = comment.user?.login ?? "ghost";
    const isShown = feedback || ours.includes(comment);
    above.push(isShown ? { author, body: readMark(comment.body).text } : { author });
  }
  return entries;
}
