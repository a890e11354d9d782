import type { ForgeError } from "../core/forge-error.ts";
import type { PullRequest } from "../core/pull-request.ts";
import type { Address } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { MergeQueue } from "../hosted/dialect.ts";
import type { GitHubClient } from "./github-client.ts";

type QueueFacts = {
  id: string;
  isMergeQueueEnabled: boolean;
  isInMergeQueue: boolean;
  timelineItems?: { nodes: { id: string; reason: string | null }[] };
};

const QUEUE = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      id isMergeQueueEnabled isInMergeQueue
      timelineItems(last: 1, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) {
        nodes { ... on RemovedFromMergeQueueEvent { id reason } }
      }
    }
  }
}`;
const ENQUEUE = `mutation ($id: ID!, $head: GitObjectID!) {
  enqueuePullRequest(input: { pullRequestId: $id, expectedHeadOid: $head }) { clientMutationId }
}`;
const DEQUEUE = "mutation ($id: ID!) { dequeuePullRequest(input: { id: $id }) { clientMutationId } }";

const RECALL_MS = 10 * 60_000;

export function githubQueue({ api, graphql }: GitHubClient, { owner, name }: Address): MergeQueue {
  async function read({ number }: PullRequest): Promise<QueueFacts | undefined> {
    const answer = await graphql<{ repository: { pullRequest: QueueFacts } }>(QUEUE, { owner, name, number });
    return answer?.repository.pullRequest;
  }

  // GraphQL costs quota even when nothing has changed, so a base with no queue is not asked about at each poll.
  const queuelessAt = new Map<string, number>();

  return {
    async read(pull) {
      if (Math.abs(api.now() - (queuelessAt.get(pull.base) ?? 0)) < RECALL_MS) return { queued: false };
      const facts = await read(pull);
      if (!facts?.isMergeQueueEnabled) queuelessAt.set(pull.base, api.now());
      const [last] = facts?.timelineItems?.nodes ?? [];
      const reason = last?.reason?.toLowerCase().replaceAll("_", " ") ?? "no reason given";
      return { queued: Boolean(facts?.isInMergeQueue), ...(last && { removal: { id: last.id, reason } }) };
    },

    // A direct merge with an admin's token would jump the queue. The queue holds everyone to the rules.
    async enter(pull) {
      const facts = await read(pull);
      if (!facts?.isMergeQueueEnabled) return undefined;
      queuelessAt.delete(pull.base);
      try {
        if (!facts.isInMergeQueue) await graphql(ENQUEUE, { id: facts.id, head: pull.head });
        return { kind: "queued" };
      } catch (error) {
        tolerate(403, 422)(error);
        return { kind: "refused", reason: "not-allowed", detail: (error as ForgeError).message };
      }
    },

    async leave(pull) {
      const facts = await read(pull);
      if (facts?.isInMergeQueue) await graphql(DEQUEUE, { id: facts.id });
    },
  };
}
