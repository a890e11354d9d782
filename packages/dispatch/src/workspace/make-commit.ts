import { defuse } from "@nightloom/forge";
import type { Base, Commit } from "@nightloom/runs";
import { placesOf } from "../places.ts";
import { titleOf } from "../text/pull-request.ts";
import type { RunOnMachine } from "./open-copy.ts";

/** A merge's parents and base. */
export type Onto = { parents: string[]; base: Base; message?: string | undefined };

/** Makes a commit of a working copy's capture. Gives nothing when it holds no change from the head. */
export async function commitWork(parts: RunOnMachine, tree: string): Promise<Commit | undefined> {
  const { base, head, parents } = parts.run.work;
  const mirror = await parts.machine.mirror(parts.repo);
  if (!base || !head || (await mirror.changes(head, tree)).length === 0) return undefined;
  return commitOnto(parts, tree, { parents, base });
}

/** Makes the commit that will be pushed, so that every check and verdict is about the very commit that the branch gets. */
export async function commitOnto(
  { machine, repo, run }: RunOnMachine,
  tree: string,
  onto: Onto,
): Promise<Commit> {
  const { parents, base } = onto;
  const { author, signOff } = repo.settings.commit;
  const [, name = author, email = ""] = /^(.*?) *<(.*)>$/.exec(author) ?? [];
  const subject = run.agenda.followUp ? `Follow up: ${titleOf(run, repo)}` : titleOf(run, repo);
  const reference = run.task.source && `Refs ${run.task.source.reference}`;
  const message = onto.message ?? [subject, reference].filter(Boolean).join("\n\n");

  const mirror = await machine.mirror(repo);
  const head = await mirror.commit({
    treeOf: tree,
    parents,
    message: defuse(message),
    author: { name, email },
    signOff,
    at: run.updatedAt,
  });
  const [changes] = await Promise.all([
    mirror.changes(base.commit, head),
    mirror.keep(placesOf(machine.stateDir, run).ref, head),
  ]);
  return { head, parents, base, files: changes.map(({ path }) => path) };
}
