import type { InlineComment } from "../core/pull-request.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { ReviewDialect } from "../hosted/dialect.ts";
import type { WireComment, WireReviewComment } from "../hosted/wire.ts";
import type { Extras } from "./github-extras.ts";

/** `line` is null once the code there has changed. */
type Inline = WireComment & {
  pull_request_review_id: number | null;
  in_reply_to_id?: number | null;
  path: string;
  subject_type?: string;
  side?: string;
  line?: number | null;
  start_line?: number | null;
  original_line?: number | null;
  original_start_line?: number | null;
  diff_hunk?: string;
};

const placed = ({ path, line, body }: InlineComment) => ({ path, line, side: "RIGHT", body });

function placeOf(comment: Inline): WireReviewComment["place"] {
  const { id, in_reply_to_id, path, line, diff_hunk: hunk = "" } = comment;
  const side = comment.side === "LEFT" ? "old" : "new";
  const place = { thread: String(in_reply_to_id ?? id), path, side, hunk } as const;
  if (comment.subject_type === "file") return place;
  if (line) return { ...place, line, startLine: comment.start_line ?? undefined };
  const startLine = comment.original_start_line ?? undefined;
  return { ...place, line: comment.original_line ?? undefined, startLine, outdated: true };
}

export function githubReviews(api: Api, readResolved: Extras["readResolved"]): ReviewDialect {
  return {
    async readInline({ number }, reviews) {
      const states = new Map(reviews.map(({ id, state }) => [id, state]));
      const comments = await api.list<Inline>(`/pulls/${number}/comments`);
      const resolved = await readResolved(number, comments);
      return comments.flatMap((comment) => {
        const review = comment.pull_request_review_id;
        // A review that is not listed is someone's draft, or was begun after the list was read.
        const state = review ? (states.get(review) ?? "PENDING") : "COMMENTED";
        // A reply leaves a thread resolved, and may well say that it is not. So replies still count.
        const settled = state === "DISMISSED" || resolved.has(String(comment.id));
        return state === "PENDING" ? [] : { ...comment, place: placeOf(comment), settled };
      });
    },

    // GitHub refuses a second review while one is unsent.
    hasDraft: async (_pull, drafts) => drafts.length > 0,

    replyInline: ({ number }, { thread }, body) =>
      api.write("POST", `/pulls/${number}/comments/${thread}/replies`, { body }),

    post: ({ number }, { commit, body, comments }) =>
      api.write("POST", `/pulls/${number}/reviews`, {
        event: "COMMENT",
        commit_id: commit,
        body,
        comments: comments.map(placed),
      }),

    async revise({ number }, ours, { commit, body }, fresh) {
      for (const comment of fresh)
        await api.write("POST", `/pulls/${number}/comments`, { commit_id: commit, ...placed(comment) });
      // The body comes last: its mark says that everything is posted.
      const edit = api.write("PUT", `/pulls/${number}/reviews/${ours.at(-1)?.id}`, { body });
      return (await edit.then(() => true, tolerate(403, 404, 422))) ?? false;
    },
  };
}
