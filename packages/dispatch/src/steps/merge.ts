import type { Step } from "@nightloom/store";
import { mender } from "../chains/sequence.ts";
import { commitWork } from "../run/commit-work.ts";
import type { Change, Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";
import { readyCopy } from "./set-up.ts";
import { takeTurn } from "./take-turn.ts";

type MergeStep = Step & { kind: "merge" };

/** Brings in the base, or a person's commits on the branch. An agent is paid only for what git and the lock files' own tools cannot mend. */
export async function mergeStep(sitting: Sitting, step: MergeStep): Promise<Outcome> {
  const { head } = sitting.commits;
  const trial = await sitting.mirror.tryMerge(head, step.commit);
  if (trial.kind === "clean") {
    const change = await commitMerge(sitting, step, trial.tree);
    await sitting.moveCopyTo(change.head ?? head);
    // The change itself is the same, so its verdict stands.
    const shipped = step.of === "base" && sitting.run.shipped === head ? change.head : undefined;
    return { kind: "passed", change: { ...change, shipped } };
  }

  sitting.say(`conflicts with the ${step.of} in ${trial.files.join(", ")}`);
  const { copy } = await readyCopy(sitting);
  const commands = sitting.repo.settings.lockFiles;
  const { conflicts, lockFiles } = await copy.startMerge(step.commit, commands);
  if (conflicts.length > 0) {
    const brief = `The task is done, but newer commits conflict with it, and git has left its markers in: ${conflicts.join(", ")}. Resolve each conflict so that both sides keep their purpose. Change nothing else, and leave lock files alone.`;
    const said = await takeTurn(sitting, copy, { ...mender(sitting.run.task.chain.steps), brief });
    if (typeof said !== "string") return said;
    const left = await copy.unresolvedConflicts();
    const reason = `Conflict markers are left in ${left.join(", ")}.`;
    if (left.length > 0)
      return { kind: "rejected", by: "agent", reason, feedback: `${reason} Resolve them.` };
  }
  const failure = (await copy.mendLockFiles(lockFiles, { ...sitting.commandOptions, commands })).find(
    ({ passed }) => !passed,
  );
  if (failure) {
    const reason = `"${failure.command}" could not mend ${lockFiles.join(", ")}; set its command under lockFiles.`;
    return { kind: "broken", reason: `${reason}\n${failure.output.slice(-2000)}` };
  }
  return {
    kind: "passed",
    change: { ...(await commitMerge(sitting, step, await copy.capture())), feedback: undefined },
  };
}

async function commitMerge(sitting: Sitting, { commit, of }: MergeStep, tree: string): Promise<Change> {
  const { run, mirror } = sitting;
  const { head, base, baseRef: ref } = sitting.commits;
  // Work that nobody has seen yet simply moves onto the new base.
  if (of === "base" && !run.pushed)
    return commitWork(sitting, tree, { parents: [commit], base: { ref, commit } });

  // A person may have merged a newer base into the branch.
  const theirs = of === "base" ? commit : ((await mirror.mergeBase(commit, `refs/heads/${ref}`)) ?? base);
  const newer = (await mirror.isAncestor(base, theirs)) ? theirs : base;
  const message = of === "base" ? `Merge ${ref} into ${run.branch}` : `Merge new commits on ${run.branch}`;
  const change = await commitWork(sitting, tree, {
    parents: [head, commit],
    base: { ref, commit: newer },
    message,
  });
  if (of === "branch") return { ...change, pushed: commit };
  // A comment that led to no change still stands against the same change on a newer base.
  const stands = run.handled.includes(`remark:${head}`);
  return stands ? { ...change, handled: [...run.handled, `remark:${change.head}`] } : change;
}
