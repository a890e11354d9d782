import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { History } from "./history.ts";
import type { Repository } from "./repository.ts";

/** Where a branch's own change begins, and how that stands to the branch that it is meant for. */
export type Fork = {
  /** The newest commit of the base that the head holds. The change is what lies beyond it. */
  commit: string;
  /** The base's newest commit. */
  tip: string;
  /** `rewritten`: the base no longer has `commit`, so merging the head as it is would bring that back. */
  base: "current" | "ahead" | "rewritten";
};

/** `base.commit` is where the change was last known to begin. */
export type ForkQuestion = { head: string; base: { ref: string; commit: string } };

const MOST_DROPPED = 100;

export async function findFork(
  repository: Repository,
  history: History,
  { head, base }: ForkQuestion,
): Promise<Fork | undefined> {
  const tip = await history.resolve(`refs/heads/${base.ref}`);
  if (!tip) return undefined;
  const ids = [head, ...new Set([tip, base.commit, ...(await droppedTips(repository, base.ref))])];
  const listed = await repository.recall("fork", ids, async () => {
    // A mirror that was made after a rewrite never had the old base.
    const isMissing = base.commit !== tip && !(await history.resolve(base.commit));
    const present = ids.filter((id) => !isMissing || id !== base.commit);
    return (await repository.git(["merge-base", "--all", ...present], { answers: [1] })).out;
  });
  const shared = listed.split("\n").filter(Boolean);
  for (const commit of shared) {
    if (!(await history.isAncestor(commit, tip))) return { commit, tip, base: "rewritten" };
  }
  const [commit] = shared;
  return commit ? { commit, tip, base: commit === tip ? "current" : "ahead" } : undefined;
}

/** A new commit forks from its only parent at that parent, which spares the usual delivery a start of git. */
export async function noteFork(
  { recall }: Repository,
  commit: string,
  [parent, other]: string[],
): Promise<void> {
  if (parent && !other) await recall("fork", [commit, parent], async () => parent);
}

/** Where a branch stood before each forced update that we saw. A person may have merged one into the head. */
async function droppedTips({ folder }: Repository, branch: string): Promise<string[]> {
  const log = join(folder, "logs/refs/heads", branch);
  if (!existsSync(log)) return [];
  const forced = (await readFile(log, "utf8")).match(/^[0-9a-f]{40}(?= .*: forced-update$)/gm) ?? [];
  return forced.slice(-MOST_DROPPED);
}
