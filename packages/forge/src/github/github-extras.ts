// What only GraphQL tells of pull requests. It costs quota each time, so an answer is kept for a while.
import { hash } from "node:crypto";
import type { Address } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import { remember } from "../hosted/remember.ts";
import type { WireComment, WirePull } from "../hosted/wire.ts";
import type { GitHubClient } from "./github-client.ts";

type Page<Node> = { nodes?: (Node | null)[]; pageInfo?: { hasNextPage: boolean; endCursor: string } };
type LinkingPull = {
  number: number;
  closingIssuesReferences?: Page<{ number: number; repository: { nameWithOwner: string } }>;
};
type Thread = { isResolved: boolean; comments: Page<{ fullDatabaseId: string }> };
type Repository = { pullRequests?: Page<LinkingPull>; pullRequest?: { reviewThreads?: Page<Thread> } };

const LINKS = `query ($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { number closingIssuesReferences(first: 10) { nodes { number repository { nameWithOwner } } } }
    }
  }
}`;

const THREADS = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;

const RECALL_MS = 10 * 60_000;

export type Extras = {
  /** The issues that each open pull request closes, those linked in its sidebar included. */
  readLinkedIssues(open: WirePull[]): Promise<Map<number, number[]>>;
  /** The ids of the comments that open a resolved thread. */
  readResolved(pull: number, comments: WireComment[]): Promise<Set<string>>;
};

/** Changes when an item is added, removed or edited, so that the answer is then asked for again. */
function stampOf(items: (WirePull | WireComment)[]): string {
  return hash("sha256", items.map(({ created_at, updated_at }) => created_at + updated_at).join());
}

const nodesOf = <Node>(page: Page<Node> | undefined): Node[] =>
  (page?.nodes ?? []).flatMap((node) => node ?? []);

export function githubExtras({ api, graphql, token }: GitHubClient, { owner, name }: Address): Extras {
  /** A server or a token without these fields gives nothing, and the REST API's word stands. */
  async function listAll<Node>(
    query: string,
    variables: object,
    pageIn: (repository: Repository) => Page<Node> | undefined,
  ): Promise<Node[]> {
    // GraphQL answers nobody who has no token, and calls that a rate limit.
    if (!(await token())) return [];
    const nodes: Node[] = [];
    let after: string | undefined;
    do {
      const asking = graphql<{ repository?: Repository | null }>(query, { owner, name, after, ...variables });
      const page = pageIn((await asking.catch(tolerate(400, 403, 405, 422)))?.repository ?? {});
      nodes.push(...nodesOf(page));
      after = page?.pageInfo?.hasNextPage ? page.pageInfo.endCursor : undefined;
    } while (after);
    return nodes;
  }

  function issuesOf({ closingIssuesReferences }: LinkingPull): number[] {
    const here = `${owner}/${name}`.toLowerCase();
    return nodesOf(closingIssuesReferences)
      .filter(({ repository }) => repository.nameWithOwner.toLowerCase() === here)
      .map(({ number }) => number);
  }

  async function readLinks(): Promise<Map<number, number[]>> {
    const pulls = await listAll(LINKS, {}, ({ pullRequests }) => pullRequests);
    return new Map(pulls.map((pull) => [pull.number, issuesOf(pull)]));
  }

  async function readThreads(number: number): Promise<Set<string>> {
    const threads = await listAll(THREADS, { number }, ({ pullRequest }) => pullRequest?.reviewThreads);
    const openers = threads.flatMap(({ isResolved, comments }) => (isResolved ? nodesOf(comments) : []));
    return new Set(openers.map(({ fullDatabaseId }) => fullDatabaseId));
  }

  const recallLinks = remember((_stamp: string) => readLinks(), api.now, RECALL_MS);
  const recallThreads = remember((pull: number, _stamp: string) => readThreads(pull), api.now, RECALL_MS);
  return {
    readLinkedIssues: (open) => recallLinks(stampOf(open)),
    readResolved: async (pull, comments) =>
      comments.length > 0 ? recallThreads(pull, stampOf(comments)) : new Set(),
  };
}
