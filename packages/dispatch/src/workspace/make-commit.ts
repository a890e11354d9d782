import { defuse } from "@nightloom/forge";
import type { Base, Commit } from "@nightloom/runs";
import type { Carry } from "@nightloom/worker";
import { runPaths } from "../places.ts";
import { titleOf } from "../text/pull-request.ts";
import { committerOf } from "./committer.ts";
import type { RunOnMachine } from "./open-copy.ts";

/** A commit's parents and base. */
export type Onto = { parents: string[]; base: Base };

/** A move of a run's commits. `base` is the base afterwards, and `pushed` is where the forge has the branch. */
export type RunCarry = Omit<Carry, "committer"> & { base: Base; pushed: string | undefined };

/** Makes a commit of a working copy's capture. Gives nothing when it holds no change from the head. */
export async function commitWork(parts: RunOnMachine, tree: string): Promise<Commit | undefined> {
  const { base, head, parents } = parts.run.work;
  const mirror = await parts.machine.mirror(parts.repo);
  if (!base || !head || (await mirror.changes(head, tree)).length === 0) return undefined;
  return commitOnto(parts, tree, { parents, base });
}

/** Makes the commit that will be pushed, so that every check and verdict is about the very commit that the branch gets. */
export async function commitOnto(
  parts: RunOnMachine,
  tree: string,
  { parents, base }: Onto,
): Promise<Commit> {
  const { machine, repo, run } = parts;
  const subject = run.agenda.followUp ? `Follow up: ${titleOf(run, repo)}` : titleOf(run, repo);
  const reference = run.task.source && `Refs ${run.task.source.reference}`;
  const message = defuse([subject, reference].filter(Boolean).join("\n\n"));

  const mirror = await machine.mirror(repo);
  const head = await mirror.commit({ ...(await committerOf(repo, run)), treeOf: tree, parents, message });
  return keep(parts, { head, parents, base });
}

/** Moves a run's commits, a person's among them, onto others. */
export async function carryWork(
  parts: RunOnMachine,
  { base: given, pushed, ...carry }: RunCarry,
): Promise<Commit> {
  const { machine, repo, run } = parts;
  const mirror = await machine.mirror(repo);
  const committer = await committerOf(repo, run);
  const head = await mirror.carry({ ...carry, message: defuse(carry.message), committer });
  // A person may have merged a newer base into the branch, or moved it back to an older one.
  const fork = await mirror.findFork({ head, base: given });
  const base = { ref: given.ref, commit: fork?.commit ?? given.commit };
  const replaces = pushed && !(await mirror.isAncestor(pushed, head)) ? pushed : undefined;
  return keep(parts, { head, parents: [head], base, replaces });
}

async function keep({ machine, repo, run }: RunOnMachine, commit: Omit<Commit, "files">): Promise<Commit> {
  const mirror = await machine.mirror(repo);
  const [changes] = await Promise.all([
    mirror.changes(commit.base.commit, commit.head),
    mirror.keep(runPaths(machine.stateDir, run).ref, commit.head),
  ]);
  return { ...commit, files: changes.map(({ path }) => path) };
}
