import { ForgeError } from "../core/forge-error.ts";
import { type Address, encodePath } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { PullDialect } from "../hosted/dialect.ts";
import type { GitHubClient } from "./github-client.ts";
import { githubQueue } from "./github-queue.ts";
import { githubRules } from "./github-rules.ts";

type ChangedFile = { filename: string; previous_filename?: string; status: string; patch?: string };

const MOST_FILES_LISTED = 3000;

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

export function githubPulls(client: GitHubClient, address: Address): PullDialect {
  const { api, graphql } = client;
  return {
    refsPath: "/git/matching-refs",
    findPulls: (branch) => api.list("/pulls", { state: "all", head: `${address.owner}:${branch}` }),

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

    ...githubRules(client, address),
    queue: githubQueue(client, address),

    merge: ({ number, head }, method) =>
      api.write("PUT", `/pulls/${number}/merge`, { sha: head, merge_method: method }),
  };
}
