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

export function githubQueue({ graphql }: GitHubClient, { owner, name }: Address): MergeQueue {
  async function read({ number }: PullRequest): Promise<QueueFacts | undefined> {
    const answer = await graphql<{ repository: { pullRequest: QueueFacts } }>(QUEUE, { owner, name, number });
    return answer?.repository.pullRequest;
  }

  return {
    async read(pull) {
      const facts = await read(pull);
      const [last] = facts?.timelineItems?.nodes ?? [];
      const reason = last?.reason?.toLowerCase().replaceAll("_", " ") ?? "no reason given";
      return { queued: Boolean(facts?.isInMergeQueue), ...(last && { removal: { id: last.id, reason } }) };
    },

    // A direct merge with an admin's token would jump the queue. The queue holds everyone to the rules.
    async enter(pull) {
      const facts = await read(pull);
      if (!facts?.isMergeQueueEnabled) return undefined;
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
