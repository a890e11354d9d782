import { builderOf, type Commit, commitsOf, type MergeStep, type StepResult } from "@nightloom/runs";
import { requireFinished, type TurnContext, takeTurn } from "./take-turn.ts";

/**
 * Brings in the base, or a person's commits on the branch. An agent is paid only for what git and the lock
 * files' own tools cannot mend.
 */
export async function mergeStep(context: TurnContext, step: MergeStep): Promise<StepResult> {
  const { journal, repo, mirror, workspace } = context;
  const trial = await mirror.tryMerge(commitsOf(journal.run).head, step.commit);
  if (trial.kind === "clean") {
    const commit = await commitMerge(context, step, trial.tree);
    await workspace.moveCopyTo(commit.head);
    return { kind: "merge-made", commit, clean: true };
  }

  journal.say(`conflicts with the ${step.of} in ${trial.files.join(", ")}`);
  const { copy } = await workspace.readyCopy();
  const commands = repo.settings.lockFiles;
  const { conflicts, lockFiles } = await copy.startMerge(step.commit, commands);
  if (conflicts.length > 0) {
    const brief = `The task is done, but newer commits conflict with it, and git has left its markers in: ${conflicts.join(", ")}. Resolve each conflict so that both sides keep their purpose. Change nothing else, and leave lock files alone.`;
    const turn = requireFinished(
      await takeTurn(context, copy, { ...builderOf(journal.run.task.chain.steps), brief }),
    );
    if (turn.kind !== "finished") return turn;
    const left = await copy.unresolvedConflicts();
    const reason = `Conflict markers are left in ${left.join(", ")}.`;
    if (left.length > 0)
      return { kind: "rejected", by: "agent", reason, feedback: `${reason} Resolve them.` };
  }
  const results = await copy.mendLockFiles(lockFiles, { ...workspace.commandOptions, commands });
  const failure = results.find(({ passed }) => !passed);
  if (failure) {
    const reason = `"${failure.command}" could not mend ${lockFiles.join(", ")}; set its command under lockFiles.`;
    return { kind: "broken", reason: `${reason}\n${failure.output.slice(-2000)}` };
  }
  return { kind: "merge-made", commit: await commitMerge(context, step, await copy.capture()), clean: false };
}

async function commitMerge(context: TurnContext, { commit, of }: MergeStep, tree: string): Promise<Commit> {
  const { journal, mirror, workspace } = context;
  const { pushed, branch } = journal.run.work;
  const { head, base, baseRef: ref } = commitsOf(journal.run);
  // Work that nobody has seen yet simply moves onto the new base.
  if (of === "base" && !pushed)
    return workspace.commitOnto(tree, { parents: [commit], base: { ref, commit } });

  // A person may have merged a newer base into the branch.
  const theirs = of === "base" ? commit : ((await mirror.mergeBase(commit, `refs/heads/${ref}`)) ?? base);
  const newer = (await mirror.isAncestor(base, theirs)) ? theirs : base;
  const message = of === "base" ? `Merge ${ref} into ${branch}` : `Merge new commits on ${branch}`;
  return workspace.commitOnto(tree, { parents: [head, commit], base: { ref, commit: newer }, message });
}
