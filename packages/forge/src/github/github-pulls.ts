import { ForgeError } from "../core/forge-error.ts";
import type { InlineComment } from "../core/pull-request.ts";
import { type Address, encodePath } from "../hosted/address.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { PullDialect, ReviewDialect } from "../hosted/dialect.ts";
import type { WireReviewComment } from "../hosted/wire.ts";
import type { GitHubClient } from "./github-client.ts";

type ChangedFile = { filename: string; previous_filename?: string; status: string; patch?: string };
type Queue = {
  repository: { pullRequest: { id: string; isMergeQueueEnabled: boolean; isInMergeQueue: boolean } };
};

const MOST_FILES_LISTED = 3000;

const QUEUE = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { id isMergeQueueEnabled isInMergeQueue } }
}`;
const ENQUEUE = `mutation ($id: ID!, $head: GitObjectID!) {
  enqueuePullRequest(input: { pullRequestId: $id, expectedHeadOid: $head }) { clientMutationId }
}`;
const TO_DRAFT =
  "mutation ($id: ID!) { convertPullRequestToDraft(input: { pullRequestId: $id }) { clientMutationId } }";
const TO_READY =
  "mutation ($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }";

function diffOf({ filename, previous_filename: before = filename, status, patch }: ChangedFile): string {
  const from = status === "added" ? "/dev/null" : `a/${before}`;
  const to = status === "removed" ? "/dev/null" : `b/${filename}`;
  // GitHub leaves out the patch of a binary or very large file.
  const changes = patch ? `--- ${from}\n+++ ${to}\n${patch}` : `Binary files ${from} and ${to} differ`;
  return `diff --git a/${before} b/${filename}\n${changes}\n`;
}

export function githubPulls({ api, graphql }: GitHubClient, { owner, name }: Address): PullDialect {
  return {
    refsPath: "/git/matching-refs",
    findPulls: (branch) => api.list("/pulls", { state: "all", head: `${owner}:${branch}` }),

    async setDraft(pull, draft) {
      const done = await graphql(draft ? TO_DRAFT : TO_READY, { id: pull.node_id });
      if (!done)
        throw new ForgeError(
          "refused",
          "changing a draft is not supported by this server, which has no GraphQL",
        );
    },

    async readDiff({ number }) {
      // GitHub gives no diff of over 300 files or 20,000 lines, but still lists each file's patch.
      const diff = await api
        .text(`/pulls/${number}`, "application/vnd.github.diff")
        .catch(tolerate(406, 422));
      if (diff !== undefined) return diff;
      const files = await api.list<ChangedFile>(`/pulls/${number}/files`);
      if (files.length < MOST_FILES_LISTED) return files.map(diffOf).join("");
      throw new ForgeError(
        "refused",
        `GitHub lists only the first ${MOST_FILES_LISTED} files of pull request ${number}; review it from a clone`,
      );
    },

    async readFile(commit, path) {
      type Entry = { type?: string; sha: string; encoding: string; content: string };
      const entry = await api.get<Entry>(`/contents/${encodePath(path)}`, { ref: commit });
      if (entry.type !== "file") throw new ForgeError("refused", `${path} is not a file`, { status: 404 });
      // A file of over 1 MB comes without its content.
      const { content } =
        entry.encoding === "base64" ? entry : await api.get<Entry>(`/git/blobs/${entry.sha}`);
      return Buffer.from(content, "base64").toString();
    },

    // This is asked first, because a direct merge with an admin's token would jump the queue.
    async enqueue({ number, head }) {
      const queue = (await graphql<Queue>(QUEUE, { owner, name, number }))?.repository.pullRequest;
      if (!queue?.isMergeQueueEnabled) return undefined;
      try {
        if (!queue.isInMergeQueue) await graphql(ENQUEUE, { id: queue.id, head });
        return { kind: "queued" };
      } catch (error) {
        tolerate(403, 422)(error);
        return { kind: "refused", reason: "not-allowed", detail: (error as ForgeError).message };
      }
    },

    merge: ({ number, head }, method) =>
      api.write("PUT", `/pulls/${number}/merge`, { sha: head, merge_method: method }),
  };
}

const placed = ({ path, line, body }: InlineComment) => ({ path, line, side: "RIGHT", body });

export function githubReviews(api: Api): ReviewDialect {
  return {
    async readInline({ number }, reviews) {
      type Inline = WireReviewComment & { original_line?: number; pull_request_review_id: number | null };
      const pending = new Set(reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id));
      const comments = await api.list<Inline>(`/pulls/${number}/comments`);
      return comments
        .filter((comment) => !pending.has(comment.pull_request_review_id ?? 0))
        .map((comment) => ({ ...comment, line: comment.line ?? comment.original_line }));
    },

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
