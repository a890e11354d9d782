import { isOwnBranch } from "@nightloom/forge";
import { shortCommit } from "@nightloom/format";
import { type Base, type Commit, issueOf, type StepResult } from "@nightloom/runs";
import { findRefusal } from "../base-branch.ts";
import { restackInStep } from "../stack/restack.ts";
import { findTrunk } from "../stack/trunk.ts";
import type { Uses } from "./context.ts";

type Context = Uses<"journal" | "repo" | "mirror" | "workspace" | "lease" | "store">;

/** Finds the commit to start from, and what an earlier run left on the forge. */
export async function prepareStep(context: Context): Promise<StepResult> {
  const { journal, repo, mirror, workspace } = context;
  const { run } = journal;
  const { work } = run;
  const issue = issueOf(run);
  const [baseRef, found] = await Promise.all([
    repo.forge.defaultBranch(),
    issue === undefined ? undefined : repo.forge.findBranch(issue),
    mirror.fetch(),
  ]);
  const restacked = await restackInStep(context, run);
  if (restacked) return restacked;
  const ref = run.stack?.below.at(-1)?.branch ?? baseRef;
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

  const refusal = await findRefusal(context, { base: { ref: baseRef, commit }, branch });
  if (refusal) return { kind: "blocked", cause: "refused", reason: refusal };

  const pushed = await mirror.resolve(`refs/heads/${branch}`);
  const trunk = run.stack && (await findTrunk(context, commit));
  if (!run.stack) await leaveOldStack(context, ref);
  if (work.head && work.base) {
    await mirror.keep(workspace.places.ref, work.head);
    journal.say(`starts from the kept work ${shortCommit(work.head)}`);
    const hasOtherPlace = work.base.ref !== ref && [ref, work.base.ref].some(isOwnBranch);
    const onto = hasOtherPlace ? { ref, commit } : undefined;
    return { kind: "prepared", branch, pushed: pushed && work.pushed, onto, trunk };
  }
  journal.say(`starts from ${ref} at ${shortCommit(commit)}`, "detail");
  const base = { ref, commit };
  const history = await planHistory(context, base, branch, pushed);
  return {
    kind: "prepared",
    branch,
    pushed,
    trunk,
    start: { base, head: commit, files: [], ...history },
  };
}

/** With an old branch as a parent, its commits stay in the history and no push needs force. */
async function planHistory(
  { journal, mirror }: Context,
  { ref, commit }: Base,
  branch: string,
  pushed: string | undefined,
): Promise<Pick<Commit, "parents" | "replaces">> {
  if (!pushed || (await mirror.isAncestor(pushed, commit))) return { parents: [commit] };
  const { earlierBase = commit } = journal.run.work;
  const fork = await mirror.findFork({ head: pushed, base: { ref, commit: earlierBase } });
  const old = `It starts afresh, so what ${branch} held at ${shortCommit(pushed)}, people's commits included,`;
  if (fork && fork.base !== "rewritten") {
    await journal.warn(`${old} stays only in its history.`);
    return { parents: [pushed, commit] };
  }
  await journal.warn(`${old} is replaced. It holds commits that ${ref} no longer has.`);
  return { parents: [commit], replaces: pushed };
}

/** A retry that is on the base may have taken over a pull request that was stacked. */
async function leaveOldStack({ journal, repo, lease }: Context, ref: string): Promise<void> {
  const { pullRequest, work, isRetry } = journal.run;
  const pull = isRetry ? await repo.forge.findPullRequest(work.branch) : undefined;
  // A run does not hear that a person has reopened its pull request.
  const isTakenOver = pull && (pullRequest || pull.state === "open");
  if (isTakenOver && isOwnBranch(pull.base))
    await lease.write(repo.forge, (forge) => forge.retarget(pull, ref));
}
