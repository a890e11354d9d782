import { hash } from "node:crypto";
import { parseDiff } from "@nightloom/git";
import { defuse } from "../core/defuse.ts";
import type { CodeHost } from "../core/forge.ts";
import type { InlineComment, PullRequest, Review } from "../core/pull-request.ts";
import { quoteComment } from "../core/quote-comment.ts";
import { type Api, tolerate } from "./api.ts";
import type { ReviewDialect } from "./dialect.ts";
import type { Conversation } from "./hosted-comments.ts";
import { hasOwnDraft } from "./hosted-feedback.ts";
import { hasMark, mark, readMark } from "./marks.ts";
import type { People } from "./people.ts";
import { listReviews } from "./read-pull.ts";
import type { WireComment } from "./wire.ts";

type Reviews = Pick<CodeHost, "findReview" | "upsertReview">;

type Parts = {
  api: Api;
  dialect: ReviewDialect;
  people: People;
  conversation: Conversation;
  readDiff: CodeHost["readDiff"];
};

/** The places, as `path:line`, where a forge accepts an inline comment. */
function shownLines(diff: string): Set<string> {
  const places = parseDiff(diff).flatMap(({ path, lines }) =>
    lines.flatMap((line) => ("new" in line ? `${path}:${line.new}` : [])),
  );
  return new Set(places);
}

/** The review's body. Its mark names the commit, and changes whenever the review does. */
export function bodyOf(review: Review, quoted: InlineComment[]): string {
  const print = hash("sha256", JSON.stringify(review)).slice(0, 12);
  return mark(
    "review",
    print,
    defuse([review.body, ...(review.bodyHasAll ? [] : quoted.map(quoteComment))].join("\n\n")),
    review.tag ? `${review.commit}-${review.tag}` : review.commit,
  );
}

/** What the note in a review's mark says. */
export function reviewedCommit(note = ""): Pick<Review, "commit" | "tag"> | undefined {
  const [, commit, tag] = /^(\w+)(?:-(.+))?$/.exec(note) ?? [];
  return commit === undefined ? undefined : { commit, tag };
}

/** Our own review. */
export function hostedReviews({ api, dialect, people, conversation, readDiff }: Parts): Reviews {
  /** Our reviews, and the comment that stands in for them where they could not be edited. */
  async function readOurs(pull: PullRequest) {
    const reviews = await listReviews(api, pull);
    const ours = await people.keepOurs(reviews.filter(({ body }) => hasMark(body, "review")));
    // Only marked comments are weighed, since a token that may only read cannot ask who may write.
    const comments = await api.list<WireComment>(`/issues/${pull.number}/comments`);
    const [comment] = await people.keepOurs(
      comments.filter(({ body }) => hasMark(body, "comment", "review")),
    );
    const standIn = comment && { body: readMark(comment.body).text };
    return { reviews, ours, standIn, current: readMark((standIn ?? ours.at(-1))?.body) };
  }

  return {
    findReview: async (pull) => reviewedCommit((await readOurs(pull)).current.note),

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
      const asReview = !standIn && !(await hasOwnDraft({ dialect, people }, pull, reviews));
      if (asReview && ((await publish(marked).catch(tolerate(422))) ?? (await publish(allInBody)))) return;
      await conversation.upsertComment(pull.number, "review", allInBody.body);
    },
  };
}
