import type { CodeHost } from "../core/forge.ts";
import type { Feedback, InlinePlace, PullRequest } from "../core/pull-request.ts";
import { quoteRemark } from "../core/remarks.ts";
import { type Api, tolerate } from "./api.ts";
import type { ReviewDialect } from "./dialect.ts";
import type { Conversation } from "./hosted-comments.ts";
import { hasMark, mark } from "./marks.ts";
import type { People } from "./people.ts";
import { listReviews } from "./read-pull.ts";
import { feedbackInThread, type Remark, toFeedback } from "./read-remarks.ts";
import type { WireComment, WireReview, WireReviewComment } from "./wire.ts";

type Parts = { api: Api; dialect: ReviewDialect; people: People; conversation: Conversation };

/** A pending or dismissed review does not count. */
const SUBMITTED = /^(?:COMMENT|COMMENTED|CHANGES_REQUESTED|REQUEST_CHANGES|APPROVED)$/;

/** What others say on a pull request, and our answers. */
export function hostedFeedback({
  api,
  dialect,
  people,
  conversation,
}: Parts): Pick<CodeHost, "listFeedback" | "reply"> {
  /** A review may have no text of its own, which says nothing unless it approves. */
  async function readRemark(
    kind: string,
    remark: Remark & { state?: string },
    bots: string[],
  ): Promise<Feedback | undefined> {
    const approves = remark.state === "APPROVED";
    if (!approves && !remark.body?.trim()) return undefined;
    const feedback = await toFeedback(people, kind, remark, bots);
    return feedback && approves ? { ...feedback, approves } : feedback;
  }

  async function readThread(thread: WireReviewComment[], bots: string[]): Promise<Feedback[]> {
    const entries = await feedbackInThread(people, thread, (comment) => readRemark("inline", comment, bots));
    return entries
      .filter(({ comment }) => !comment.settled)
      .map(({ comment, feedback, above }) => ({ ...feedback, inline: { ...comment.place, above } }));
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
          .map((review) => readRemark("review", review, bots)),
        ...[...threads.values()].map((thread) => readThread(thread, bots)),
        ...comments.map((comment) => readRemark("comment", comment, bots)),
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
