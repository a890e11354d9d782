import { isOwnBranch } from "./branch-name.ts";
import type { MergeOutcome, PullRequest } from "./pull-request.ts";

/** The outcome of a merge, where the pull request's present state already decides it. */
export function settleMerge(pull: PullRequest, commit: string): MergeOutcome | undefined {
  if (pull.state === "merged") return { kind: "merged" };
  if (pull.state === "closed")
    return { kind: "refused", reason: "not-allowed", detail: `${pull.url} is closed` };
  if (pull.draft) return { kind: "refused", reason: "not-allowed", detail: `${pull.url} is a draft` };
  if (isOwnBranch(pull.base)) {
    const detail = `${pull.url} is stacked on ${pull.base}, which must be merged first`;
    return { kind: "refused", reason: "not-allowed", detail };
  }
  if (pull.head === commit) return undefined;
  return {
    kind: "refused",
    reason: "head-moved",
    detail: `${pull.branch} is now at ${pull.head}, not ${commit}`,
  };
}
