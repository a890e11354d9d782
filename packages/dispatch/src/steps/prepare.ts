import type { Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";

/** Finds the commit to start from, and what an earlier run left on the forge. */
export async function prepareStep(sitting: Sitting): Promise<Outcome> {
  const { run, repo, mirror } = sitting;
  const [ref, found] = await Promise.all([
    repo.forge.defaultBranch(),
    run.issue > 0 ? repo.forge.findBranch(run.issue) : undefined,
    mirror.fetch(),
  ]);
  const commit = await mirror.resolve(`refs/heads/${ref}`);
  if (!commit) {
    return {
      kind: "broken",
      reason: `${repo.name} has no commit on the branch "${ref}". Commit something there, or set base.`,
    };
  }

  const branch = found ?? run.branch;
  const pull = run.again ? undefined : await repo.forge.findPullRequest(branch);
  if (pull) {
    // The state folder does not know of it: it was lost, or this is another machine.
    const pullRequest = { number: pull.number, url: pull.url, state: pull.state, pushedAt: run.createdAt };
    const reason = `An earlier pull request for it is ${pull.state}, so no other is made.`;
    return { kind: "ended", state: "done", reason, change: { branch, pullRequest, pushed: pull.head } };
  }

  const pushed = await mirror.resolve(`refs/heads/${branch}`);
  if (run.head && run.base) {
    await mirror.keep(sitting.places.ref, run.head);
    sitting.say(`starts from the kept work ${run.head.slice(0, 8)}`);
    return { kind: "passed", change: { branch, pushed: pushed ? run.pushed : undefined } };
  }
  sitting.say(`starts from ${ref} at ${commit.slice(0, 8)}`, "detail");
  // With an old branch as a parent, its commits stay in the history and no push needs force.
  const parents = pushed && !(await mirror.isAncestor(pushed, commit)) ? [pushed, commit] : [commit];
  if (parents.length > 1)
    await sitting.warn(
      `It starts afresh, so what ${branch} held at ${pushed?.slice(0, 8)}, people's commits included, stays only in its history.`,
    );
  return {
    kind: "passed",
    change: { branch, base: { ref, commit }, head: commit, parents, pushed },
  };
}
