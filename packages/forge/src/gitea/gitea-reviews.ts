import type { PullRequest } from "../core/pull-request.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { ReviewDialect } from "../hosted/dialect.ts";
import { hasMark, readMark } from "../hosted/marks.ts";
import type { WireComment, WireReview, WireReviewComment, WireUser } from "../hosted/wire.ts";

/** `position` is a line of the new file, and `original_position` one of the old. The other is 0. */
type Inline = WireComment & {
  path: string;
  position: number;
  original_position: number;
  diff_hunk?: string;
  resolver?: WireUser;
};

/** Gitea has no threads of its own: it shows the comments on one line together. */
function placeOf({ path, position, original_position, diff_hunk = "" }: Inline): WireReviewComment["place"] {
  const side = original_position > 0 ? "old" : "new";
  const line = original_position || position || undefined;
  return { thread: `${side}:${line}:${path}`, path, side, line, hunk: diff_hunk };
}

export function giteaReviews(api: Api): ReviewDialect {
  const readComments = ({ number }: PullRequest, { id }: WireReview) =>
    api.get<Inline[]>(`/pulls/${number}/reviews/${id}/comments`);

  async function readInline(pull: PullRequest, reviews: (WireReview & { comments_count?: number })[]) {
    const comments: WireReviewComment[] = [];
    for (const review of reviews) {
      if (review.state === "PENDING" || review.comments_count === 0) continue;
      for (const comment of await readComments(pull, review)) {
        const settled = Boolean(review.dismissed || comment.resolver);
        comments.push({ ...comment, place: placeOf(comment), settled });
      }
    }
    return comments.sort((a, b) => a.id - b.id);
  }

  const post: ReviewDialect["post"] = ({ number }, { commit, body, comments }) =>
    api.write("POST", `/pulls/${number}/reviews`, {
      event: "COMMENT",
      commit_id: commit,
      body,
      comments: comments.map(({ path, line, body }) => ({ path, new_position: line, body })),
    });

  return {
    readInline,
    post,

    // A new review takes along whatever its account has not yet sent.
    async hasDraft(pull, drafts) {
      for (const draft of drafts) {
        const comments = await readComments(pull, draft);
        if (draft.body || comments.some(({ body }) => !readMark(body).kind)) return true;
        // It is what a request of ours left when it failed halfway.
        await api.write("DELETE", `/pulls/${pull.number}/reviews/${draft.id}`).catch(tolerate(404));
      }
      return false;
    },

    replyInline: ({ number }, { path, side, line }, body) =>
      api.write("POST", `/pulls/${number}/reviews`, {
        event: "COMMENT",
        comments: [{ path, [side === "old" ? "old_position" : "new_position"]: line, body }],
      }),

    // The API cannot edit a review, so it is replaced. That would take people's replies with it.
    async revise(pull, ours, review) {
      if ((await readInline(pull, ours)).some(({ body }) => !hasMark(body, "finding"))) return false;
      const landed = ours.find(({ body }) => body === review.body);
      if (!landed) await post(pull, review);
      for (const { id } of ours.filter((old) => old !== landed)) {
        await api.write("DELETE", `/pulls/${pull.number}/reviews/${id}`).catch(tolerate(404));
      }
      return true;
    },
  };
}
