// Lays a merge out in a working copy, and tells which of its conflicts have been decided.
import { fields } from "@nightloom/git";
import { overlay } from "../git/commit.ts";
import { type Conflict, DISPLACED } from "../git/merge.ts";
import type { Mirror } from "../git/mirror.ts";
import type { CopyState } from "./copy-state.ts";
import { lockCommand } from "./manifests.ts";

/** Commits to bring into a working copy. */
export type Incoming = {
  commit: string;
  /** The commit that the copy's own change begins at. Left out: where the two histories part. */
  since?: string | undefined;
  /** Adds to the known commands for lock files, by path or by name. */
  lockCommands?: Record<string, string> | undefined;
};

/** A merge that has been laid out in the working copy. */
export type StartedMerge = {
  /** For an agent to decide. `OURS` in their text is the copy's own side. */
  conflicts: Conflict[];
  /** Lock files in conflict. They hold the incoming version until `mendLockFiles`. */
  lockFiles: string[];
};

type Parts = { state: CopyState; mirror: Mirror };

// git labels each side with its commit, and `conflict-marker-size` sets the length.
const MARKER = "^(<{3,}|>{3,}) [0-9a-f]{40}";

export async function startMerge({ state, mirror }: Parts, incoming: Incoming): Promise<StartedMerge> {
  await state.settle();
  const { commit, since, lockCommands } = incoming;
  const { head, trees, merge: started } = state.record;
  if (started?.commit === commit) return { conflicts: started.conflicts, lockFiles: started.lockFiles };

  const merge = await (since
    ? mirror.tryCarry({ head, oldBase: since, newBase: commit })
    : mirror.tryMerge(head, commit));
  const all = merge.kind === "conflicts" ? merge.conflicts : [];
  // A lock file that one side deleted or moved is not for its tool to bring back.
  const forAgent = all
    .filter(({ kind }) => kind !== "contents" && kind !== "binary")
    .flatMap(({ paths }) => paths);
  const paths = new Set(all.flatMap((conflict) => conflict.paths));
  const lockFiles = [...paths].filter((path) => lockCommand(path, lockCommands) && !forAgent.includes(path));
  const conflicts = all.filter((conflict) => !conflict.paths.every((path) => lockFiles.includes(path)));

  const tree = await overlay(mirror.repository, merge.tree, commit, lockFiles);
  const merged = await mirror.commit({ treeOf: tree, parents: [head, commit], message: "Merge" });
  await state.move(merged, tree, {
    trees: [...trees, tree],
    merge: { commit, tree, conflicts, lockFiles, kept: [] },
  });
  return { conflicts, lockFiles };
}

/** A conflict is decided once one of its files has changed or is named in `keep`, and no marker is left. */
export async function findUnresolved({ state, mirror }: Parts, keep: string[]): Promise<Conflict[]> {
  const { head, tree, merge } = state.record;
  if (!merge || merge.conflicts.length === 0) return [];
  const kept = [...new Set([...merge.kept, ...keep])];
  state.save({ merge: { ...merge, kept } });

  const changes = await mirror.changes(merge.tree, tree);
  const changed = changes.map(({ path }) => path);
  const deleted = new Set(changes.filter(({ status }) => status === "deleted").map(({ path }) => path));
  const suspects = [...merge.conflicts.flatMap(({ paths }) => paths), ...changed];
  const grep = ["--literal-pathspecs", "grep", "-z", "-l", "-E", MARKER, head, "--", ...suspects];
  const { out } = await mirror.repository.git(grep, { answers: [1] });
  const marked = new Set(fields(out).map((entry) => entry.slice(head.length + 1)));

  const decided = new Set([...changed, ...kept]);
  const isLitter = (path: string) => marked.has(path) || (DISPLACED.test(path) && !deleted.has(path));
  const open = merge.conflicts.filter(
    ({ paths }) => paths.some(isLitter) || !paths.some((path) => decided.has(path)),
  );
  const moved = [...marked].filter((path) => !open.some(({ paths }) => paths.includes(path)));
  return [
    ...open,
    ...moved.map((path) => ({ paths: [path], kind: "contents", text: `Merge conflict in ${path}` })),
  ];
}
