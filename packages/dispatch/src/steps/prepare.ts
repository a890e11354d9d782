import { issueOf, type StepResult } from "@nightloom/runs";
import { findRefusal } from "../base-branch.ts";
import type { Uses } from "./context.ts";

/** Finds the commit to start from, and what an earlier run left on the forge. */
export async function prepareStep(
  context: Uses<"journal" | "repo" | "mirror" | "workspace">,
): Promise<StepResult> {
  const { journal, repo, mirror, workspace } = context;
  const { run } = journal;
  const { work } = run;
  const issue = issueOf(run);
  const [ref, found] = await Promise.all([
    repo.forge.defaultBranch(),
    issue === undefined ? undefined : repo.forge.findBranch(issue),
    mirror.fetch(),
  ]);
  const commit = await mirror.resolve(`refs/heads/${ref}`);
  if (!commit) {
    const reason = `${repo.name} has no commit on the branch "${ref}". Commit something there, or set base.`;
    return { kind: "broken", reason };
  }

  const branch = found ?? work.branch;
  const pull = run.isRetry ? undefined : await repo.forge.findPullRequest(branch);
  if (pull) {
    // The state folder does not know of it: it was lost, or this is another machine.
    const pullRequest = { number: pull.number, url: pull.url, state: pull.state, pushedAt: run.createdAt };
    return { kind: "pull-request-found", branch, pushed: pull.head, pullRequest };
  }

  const refusal = await findRefusal(context, { base: { ref, commit }, branch });
  if (refusal) return { kind: "blocked", cause: "refused", reason: refusal };

  const pushed = await mirror.resolve(`refs/heads/${branch}`);
  if (work.head && work.base) {
    await mirror.keep(workspace.places.ref, work.head);
    journal.say(`starts from the kept work ${work.head.slice(0, 8)}`);
    return { kind: "prepared", branch, pushed: pushed && work.pushed };
  }
  journal.say(`starts from ${ref} at ${commit.slice(0, 8)}`, "detail");
  // With an old branch as a parent, its commits stay in the history and no push needs force.
  const parents = pushed && !(await mirror.isAncestor(pushed, commit)) ? [pushed, commit] : [commit];
  if (parents.length > 1)
    await journal.warn(
      `It starts afresh, so what ${branch} held at ${pushed?.slice(0, 8)}, people's commits included, stays only in its history.`,
    );
  return {
    kind: "prepared",
    branch,
    pushed,
    start: { base: { ref, commit }, head: commit, parents, files: [] },
  };
}
