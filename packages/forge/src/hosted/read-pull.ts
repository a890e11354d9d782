import { issueOfBranch } from "../core/branch-name.ts";
import type { PullRequest } from "../core/pull-request.ts";
import type { Api } from "./api.ts";
import { splitDescription } from "./pull-description.ts";
import type { WirePull, WireReview } from "./wire.ts";

const WIP = /^(?:WIP:|\[WIP\])\s*/i;

/** Once a branch is deleted, Gitea keeps its name only in the label. */
const branchOf = ({ head }: WirePull): string => (head.ref.startsWith("refs/pull/") ? head.label : head.ref);

/** Anyone can give a fork's branch one of our names. */
export const isFromOwnRepository = ({ head, base }: WirePull): boolean => head.repo?.id === base.repo.id;

/** Whether a pull request comes from this branch of its own repository. */
export const isFromBranch = (pull: WirePull, branch: string): boolean =>
  isFromOwnRepository(pull) && branchOf(pull) === branch;

/** Every review of a pull request, the token's own unsent one included. */
export function listReviews(api: Api, { number }: Pick<PullRequest, "number">): Promise<WireReview[]> {
  return api.list(`/pulls/${number}/reviews`);
}

export function toPullRequest(pull: WirePull): PullRequest {
  const ended = pull.merged_at ? "merged" : "closed";
  return {
    number: pull.number,
    issue: isFromOwnRepository(pull) ? issueOfBranch(branchOf(pull)) : undefined,
    url: pull.html_url,
    state: pull.state === "open" ? "open" : ended,
    draft: Boolean(pull.draft) || WIP.test(pull.title),
    title: pull.title.replace(WIP, ""),
    body: splitDescription(pull.body).body,
    branch: branchOf(pull),
    head: pull.head.sha,
    base: pull.base.ref,
  };
}
