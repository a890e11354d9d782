import { createHash } from "node:crypto";
import parseDiff from "parse-diff";
import { defuse } from "../core/defuse.ts";
import type { CodeHost } from "../core/forge.ts";
import type { Feedback, InlineComment, PullRequest, Review } from "../core/pull-request.ts";
import { quoteComment } from "../core/quote-comment.ts";
import { type Api, tolerate } from "./api.ts";
import type { ReviewDialect } from "./dialect.ts";
import type { Conversation } from "./hosted-comments.ts";
import { hasMark, mark, readMark } from "./marks.ts";
import type { People } from "./people.ts";
import type { WireReview, WireReviewComment } from "./wire.ts";

/** Reviews, ours and other people's. */
export type Reviews = Pick<CodeHost, "listFeedback" | "findReview" | "upsertReview">;

type Parts = {
  api: Api;
  dialect: ReviewDialect;
  people: People;
  conversation: Conversation;
  readDiff: CodeHost["readDiff"];
};

/** An approval asks for nothing, and a pending or dismissed review does not count. */
const ASKS = /^(?:COMMENT|COMMENTED|CHANGES_REQUESTED|REQUEST_CHANGES)$/;

/** The places, as `path:line`, where a forge accepts an inline comment. */
function shownLines(diff: string): Set<string> {
  const places = parseDiff(diff).flatMap(({ to, chunks }) =>
    chunks.flatMap(({ changes }) =>
      changes.flatMap((change) =>
        change.type === "del" ? [] : `${to}:${change.type === "add" ? change.ln : change.ln2}`,
      ),
    ),
  );
  return new Set(places);
}

/** The review's body. Its mark names the commit, and changes whenever the review does. */
function bodyOf(review: Review, quoted: InlineComment[]): string {
  const print = createHash("sha256").update(JSON.stringify(review)).digest("hex").slice(0, 12);
  return mark(
    "review",
    print,
    defuse([review.body, ...quoted.map(quoteComment)].join("\n\n")),
    review.tag ? `${review.commit}-${review.tag}` : review.commit,
  );
}

export function hostedReviews({ api, dialect, people, conversation, readDiff }: Parts): Reviews {
  const readReviews = (pull: PullRequest) => api.list<WireReview>(`/pulls/${pull.number}/reviews`);

  /** Our reviews, and the comment that stands in for them where they could not be edited. */
  async function readOurs(pull: PullRequest) {
    const reviews = await readReviews(pull);
    const ours = await people.keepOurs(reviews.filter(({ body }) => hasMark(body, "review")));
    const standIn = (await conversation.listComments(pull.number)).find(
      ({ ours, body }) => ours && hasMark(body, "review"),
    );
    return { reviews, ours, standIn, current: readMark((standIn ?? ours.at(-1))?.body) };
  }

  async function toFeedback(
    kind: string,
    item: Partial<WireReviewComment> & Pick<WireReview, "id" | "user" | "submitted_at">,
  ): Promise<Feedback[]> {
    const { kind: marked, text: body } = readMark(item.body);
    if (marked || !body.trim() || !item.user || !(await people.isTrusted(item.user.login))) return [];
    const createdAt = Date.parse(item.created_at ?? item.submitted_at ?? "");
    return [
      {
        id: `${kind}-${item.id}`,
        author: item.user.login,
        body,
        path: item.path,
        line: item.line || undefined,
        createdAt,
      },
    ];
  }

  return {
    async listFeedback(pull) {
      const reviews = await readReviews(pull);
      const inline = await dialect.readInline(pull, reviews);
      const remarks = await Promise.all([
        ...reviews
          .filter(({ state, dismissed }) => ASKS.test(state) && !dismissed)
          .map((review) => toFeedback("review", review)),
        ...inline.map((comment) => toFeedback("inline", comment)),
      ]);
      const comments = (await conversation.listComments(pull.number))
        .filter(({ trusted, ours }) => trusted && !ours)
        .map(({ id, author, body, createdAt }) => ({ id: `comment-${id}`, author, body, createdAt }));
      return [...remarks.flat(), ...comments].sort((a, b) => a.createdAt - b.createdAt);
    },

    async findReview(pull) {
      const [commit, tag] = (await readOurs(pull)).current.note?.split("-") ?? [];
      return commit === undefined ? undefined : { commit, tag };
    },

    async upsertReview(pull, review) {
      const { reviews, ours, standIn, current } = await readOurs(pull);
      if (current.key === readMark(bodyOf(review, [])).key && (ours.length === 1 || standIn)) return;

      const shown = shownLines(await readDiff(pull));
      const posted = await people.keepOurs(
        (await dialect.readInline(pull, reviews)).filter(({ body }) => hasMark(body, "finding")),
      );
      const isNew = ({ key }: InlineComment) => !posted.some(({ body }) => hasMark(body, "finding", key));
      const { inline = [], quoted = [] } = Object.groupBy(review.comments, ({ path, line }) =>
        shown.has(`${path}:${line}`) ? "inline" : "quoted",
      );
      const comments = inline.map((comment) => ({
        ...comment,
        body: mark("finding", comment.key, defuse(comment.body)),
      }));
      const marked = { commit: review.commit, body: bodyOf(review, quoted), comments };

      const allInBody = { ...marked, body: bodyOf(review, review.comments.filter(isNew)), comments: [] };
      const publish = async (version: typeof marked): Promise<boolean> =>
        ours.length === 0
          ? dialect.post(pull, version).then(() => true)
          : dialect.revise(pull, ours, version, version.comments.filter(isNew));

      // One comment that cannot be placed, in a very large file or after a push, makes GitHub refuse them all.
      if (!standIn && ((await publish(marked).catch(tolerate(422))) ?? (await publish(allInBody)))) return;
      await conversation.upsertComment(pull.number, "review", allInBody.body);
    },
  };
}
