import type { MergeMethod, MergeOutcome } from "../core/pull-request.ts";
import type { Branch, MergeRequest, Project } from "./wire.ts";

type Facts = {
  request: Pick<MergeRequest, "detailed_merge_status" | "has_conflicts">;
  project: Pick<Project, "merge_method" | "squash_option">;
  target: Omit<Branch, "commit">;
  /** The reviewers with write permission whose request for changes stands. */
  objectors: string[];
  method: MergeMethod | undefined;
};

const STATUS_WORDS: Record<string, string> = {
  ci_must_pass: "a pipeline must pass first",
  ci_still_running: "its pipeline is still running",
  discussions_not_resolved: "its threads must be resolved first",
  merge_request_blocked: "another merge request blocks it",
  not_approved: "it needs an approval",
  requested_changes: "a reviewer has requested changes",
};

/** Why a Developer could not merge it now, whatever more the token itself may do. */
export function findMergeBlocker({
  request,
  project,
  target,
  objectors,
  method,
}: Facts): MergeOutcome | undefined {
  const refuse = (detail: string): MergeOutcome => ({ kind: "refused", reason: "not-allowed", detail });
  const status = request.detailed_merge_status ?? "unknown";
  if (request.has_conflicts || status === "conflict" || status === "need_rebase")
    return {
      kind: "refused",
      reason: "conflict",
      detail: `it must be brought up to date with ${target.name}`,
    };
  if (objectors.length > 0)
    return refuse(`${objectors[0]} has requested changes; it merges once they approve`);
  if (target.protected && !target.developers_can_merge && !target.developers_can_push) {
    return refuse(
      `Developers may not merge into ${target.name}; merge it yourself, or allow them to under Settings, Repository, Protected branches`,
    );
  }
  if (status !== "mergeable")
    return refuse(`GitLab does not let it merge: ${STATUS_WORDS[status] ?? status}`);
  const isAllowed = {
    merge: project.merge_method !== "ff" && project.squash_option !== "always",
    rebase: project.merge_method === "ff" && project.squash_option !== "always",
    squash: project.squash_option !== "never",
  };
  if (!method || isAllowed[method]) return undefined;
  return refuse(`the project's settings do not allow the method ${method}; change them, or "mergeMethod"`);
}
