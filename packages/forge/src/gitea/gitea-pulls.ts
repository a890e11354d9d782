import { setTimeout as sleep } from "node:timers/promises";
import { ForgeError } from "../core/forge-error.ts";
import type { PullRequest } from "../core/pull-request.ts";
import { encodePath } from "../hosted/address.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { PullDialect, ReviewDialect } from "../hosted/dialect.ts";
import { hasMark } from "../hosted/marks.ts";
import type { WirePull, WireReview, WireReviewComment } from "../hosted/wire.ts";

/** Gitea gives the same answer while it looks for conflicts as after it has found one. */
const MERGE_WAITS_MS = [100, 200, 400, 800, 1600];

export function giteaPulls(api: Api): PullDialect {
  return {
    refsPath: "/git/refs",

    async findPulls(branch, base) {
      const path = `/pulls/${encodeURIComponent(await base())}/${encodePath(branch)}`;
      const oldest = await api.get<WirePull>(path).catch(tolerate(404));
      if (!oldest || oldest.state === "open") return oldest ? [oldest] : [];
      // The list has no filter for a branch, so a later pull request is looked for from the newest back.
      const pulls = [oldest];
      for await (const pull of api.each<WirePull>("/pulls", { state: "all" })) {
        if (pull.number <= oldest.number) break;
        pulls.push(pull);
      }
      return pulls;
    },

    readDiff: ({ number }) => api.text(`/pulls/${number}.diff`, "text/plain"),
    readFile: (commit, path) => api.text(`/raw/${encodePath(path)}`, "text/plain", { ref: commit }),

    async merge({ number, head }, method) {
      const merge = () =>
        api.write<void>("POST", `/pulls/${number}/merge`, { Do: method, head_commit_id: head });
      for (const wait of MERGE_WAITS_MS) {
        try {
          return await merge();
        } catch (error) {
          if (!(error instanceof ForgeError && /try again later/i.test(error.message))) throw error;
          await sleep(wait);
        }
      }
      return merge();
    },
  };
}

export function giteaReviews(api: Api): ReviewDialect {
  async function readInline({ number }: PullRequest, reviews: (WireReview & { comments_count?: number })[]) {
    const comments: WireReviewComment[] = [];
    for (const { id } of reviews.filter(
      ({ state, comments_count }) => state !== "PENDING" && comments_count !== 0,
    )) {
      const found = await api.get<(WireReviewComment & { position: number })[]>(
        `/pulls/${number}/reviews/${id}/comments`,
      );
      comments.push(...found.map((comment) => ({ ...comment, line: comment.position })));
    }
    return comments;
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
