// An agent works in a copy of the scratch home, so that what it installs or sets there cannot make a check pass.
// The two trade places for each turn, since tools record the home's path.
import { constants, existsSync, lstatSync, readdirSync, renameSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { copyTrees, removeTree } from "./folder.ts";
import type { Layout } from "./layout.ts";

const FEW_ENTRIES = 16;

/** Runs `turn` with the agent's own home in place. That home keeps what earlier turns left in it. */
export async function withAgentHome<T>(layout: Layout, turn: () => Promise<T>): Promise<T> {
  await (existsSync(layout.agentHome) ? updateAgentHome(layout) : makeAgentHome(layout));
  renameSync(layout.home, layout.checksHome);
  try {
    renameSync(layout.agentHome, layout.home);
    return await turn();
  } finally {
    restoreHome(layout);
  }
}

/** Puts the home of `setup` and the checks back in place, also after a crash. */
export function restoreHome({ home, agentHome, checksHome }: Layout): void {
  if (!existsSync(checksHome)) return;
  if (existsSync(home)) renameSync(home, agentHome);
  renameSync(checksHome, home);
}

async function makeAgentHome(layout: Layout): Promise<void> {
  const draft = `${layout.agentHome}.new`;
  await removeTree(draft);
  if (isNearlyEmpty(layout.home)) await updateAgentHome({ ...layout, agentHome: draft });
  else await copyTrees(layout, [layout.home], draft);
  renameSync(draft, layout.agentHome);
}

/** Starting a program takes longer than copying a home in which nothing is installed. */
function isNearlyEmpty(home: string): boolean {
  const folders = [home];
  let count = 0;
  for (const folder of folders) {
    const entries = readdirSync(folder, { withFileTypes: true });
    count += entries.length;
    if (count > FEW_ENTRIES) return false;
    folders.push(...entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name)));
  }
  return true;
}

/** Brings in what `setup` has installed since the last turn. */
function updateAgentHome({ home, agentHome }: Layout): Promise<void> {
  return cp(home, agentHome, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
    filter: isNewer,
  });
}

/** Nothing is written through a link that the agent has left. */
function isNewer(source: string, target: string): boolean {
  const ours = lstatSync(source);
  const theirs = lstatSync(target, { throwIfNoEntry: false });
  if (!theirs) return ours.isFile() || ours.isDirectory() || ours.isSymbolicLink();
  if (ours.isDirectory()) return theirs.isDirectory();
  // A package keeps its maker's old times, so only the change time says when it came.
  return ours.isFile() && theirs.isFile() && ours.ctimeMs > theirs.ctimeMs;
}
