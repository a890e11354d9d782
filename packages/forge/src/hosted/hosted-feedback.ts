import type { CodeHost } from "../core/forge.ts";
import type { Feedback, InlinePlace, PullRequest } from "../core/pull-request.ts";
import { isReviewBot, quoteRemark } from "../core/remarks.ts";
import { type Api, tolerate } from "./api.ts";
import type { ReviewDialect } from "./dialect.ts";
import type { Conversation } from "./hosted-comments.ts";
import { hasMark, mark, readMark } from "./marks.ts";
import type { People } from "./people.ts";
import { listReviews } from "./read-pull.ts";
import type { WireComment, WireReview, WireReviewComment } from "./wire.ts";

type Parts = { api: Api; dialect: ReviewDialect; people: People; conversation: Conversation };

type Remark = Pick<WireComment, "id" | "body" | "user"> & {
  state?: string;
  created_at?: string;
  submitted_at?: string;
};

/** A pending or dismissed review does not count. */
const SUBMITTED = /^(?:COMMENT|COMMENTED|CHANGES_REQUESTED|REQUEST_CHANGES|APPROVED)$/;

/** What others say on a pull request, and our answers. */
export function hostedFeedback({
  api,
  dialect,
  people,
  conversation,
}: Parts): Pick<CodeHost, "listFeedback" | "reply"> {
  async function toFeedback(kind: string, remark: Remark, bots: string[]): Promise<Feedback | undefined> {
    const { kind: marked, text: body } = readMark(remark.body);
    const author = remark.user?.login;
    const approves = remark.state === "APPROVED";
    if (marked || !(body.trim() || approves) || !author) return undefined;
    const bot = isReviewBot(author, bots);
    if (!bot && !(await people.isTrusted(author))) return undefined;
    const createdAt = Date.parse(remark.created_at ?? remark.submitted_at ?? "");
    return {
      id: `${kind}-${remark.id}`,
      author,
      body,
      createdAt,
      ...(bot && { bot }),
      ...(approves && { approves }),
    };
  }

  async function readThread(thread: WireReviewComment[], bots: string[]): Promise<Feedback[]> {
    const ours = await people.keepOurs(thread.filter(({ body }) => readMark(body).kind));
    const above: InlinePlace["above"] = [];
    const remarks: Feedback[] = [];
    for (const comment of thread) {
      const remark = await toFeedback("inline", comment, bots);
      if (remark && !comment.settled)
        remarks.push({
          ...remark,
          inline: { ...comment.place, above: [...above] },
        });
      const author = comment.user?.login ?? "ghost";
      above.push(
        remark || ours.includes(comment) ? { author, body: readMark(comment.body).text } : { author },
      );
    }
    return remarks;
  }

  /** Gives false where the thread cannot take an answer. */
  async function replyInline(
    pull: PullRequest,
    to: InlinePlace,
    key: string,
    body: string,
  ): Promise<boolean> {
    const reviews = await listReviews(api, pull);
    const earlier = (await dialect.readInline(pull, reviews)).filter((one) =>
      hasMark(one.body, "answer", key),
    );
    if ((await people.keepOurs(earlier)).length > 0) return true;
    if (await hasOwnDraft({ dialect, people }, pull, reviews)) return false;
    const posting = dialect.replyInline(pull, to, mark("answer", key, body));
    return (await posting.then(() => true, tolerate(404, 422))) ?? false;
  }

  return {
    async listFeedback(pull, bots = []) {
      const reviews = await listReviews(api, pull);
      const threads = Map.groupBy(await dialect.readInline(pull, reviews), ({ place }) => place.thread);
      const comments = await api.list<WireComment>(`/issues/${pull.number}/comments`);
      const remarks = await Promise.all([
        ...reviews
          .filter(({ state, dismissed }) => SUBMITTED.test(state) && !dismissed)
          .map((review) => toFeedback("review", review, bots)),
        ...[...threads.values()].map((thread) => readThread(thread, bots)),
        ...comments.map((comment) => toFeedback("comment", comment, bots)),
      ]);
      return remarks.flatMap((remark) => remark ?? []).sort((a, b) => a.createdAt - b.createdAt);
    },

    async reply(pull, to, key, body) {
      if (to.inline && (await replyInline(pull, to.inline, key, body))) return;
      await conversation.upsertComment(pull.number, key, `${quoteRemark(to)}\n\n${body}`);
    },
  };
}

/** Whether the person whose token we use has a review that they have not sent. */
export async function hasOwnDraft(
  { dialect, people }: Pick<Parts, "dialect" | "people">,
  pull: PullRequest,
  reviews: WireReview[],
): Promise<boolean> {
  const pending = reviews.filter(({ state }) => state === "PENDING");
  if (pending.length === 0) return false;
  // An admin is shown other people's drafts too.
  const me = await people.me();
  return dialect.hasDraft(
    pull,
    pending.filter(({ user }) => me === undefined || user?.login === me),
  );
}
