// The end of an agent's turn: its work is committed, and the folder is made to hold just that commit.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isAttributeFile } from "../git/attributes.ts";
import type { CopyParts, CopyState } from "./copy-state.ts";
import type { Files } from "./files.ts";
import type { Layout } from "./layout.ts";
import { coveredBy, union, withoutLeftovers } from "./leftovers.ts";
import { flattenNested, takeBackSubmoduleEdits } from "./nested-repositories.ts";
import { withoutReports } from "./reports.ts";
import { moveOut, planCleanUp, possibleSources, removeInside } from "./uncommitted.ts";
import { findWritten } from "./written.ts";

const MOST_IGNORED = 200;

/** Safe to repeat after a crash at any point. */
export async function settleAgent(state: CopyState, files: Files, parts: CopyParts): Promise<void> {
  const { layout, host, signal, runScript } = parts;
  const written = await findWritten(layout, host, signal);
  const inside = await takeBackSubmoduleEdits(state.record.submodules, written, runScript);
  if (inside.cleaned) {
    state.save({ setups: {}, editedSubmodules: union(state.record.editedSubmodules, inside.edited) });
  }

  const hadAttributes = await state.hasAttributes();
  const paths = await listWork(state, files, layout);
  await state.commit(paths);
  const own = await withoutReports(layout.work, parts.testReport, written);
  const ignored = clearUncommitted(state, layout, own, await files.allUntracked());

  const changedAttributes = paths.some(isAttributeFile);
  if (!hadAttributes && !changedAttributes) return state.save({ holder: "nobody", ignored });
  // A file that a crash leaves missing is then put back, and is not taken for the agent's deletion.
  state.save({ holder: "checks", ignored });
  await files.checkOutAgain(changedAttributes ? await files.allTracked() : paths);
  state.save({ holder: "nobody" });
}

async function listWork(state: CopyState, files: Files, layout: Layout): Promise<string[]> {
  let paths = await state.touched();
  while (flattenNested(layout, paths)) paths = await state.touched();
  const { leftovers, prepared } = state.record;
  const { added, untracked } = await files.readIgnoredChoices(leftovers);
  await files.untrack(untracked);
  // A check's file may be wanted, as a new snapshot is. What `setup` or `before` made may hold keys.
  const barred = [...prepared.provided, ...prepared.installed];
  const all = [...paths, ...withoutLeftovers(added, barred)];
  return withoutLeftovers(all, untracked).map((path) => path.replace(/\/$/, ""));
}

/** Gives the agent's files that are in no commit: this turn's, and earlier ones that are still there. */
function clearUncommitted(
  state: CopyState,
  layout: Layout,
  written: string[],
  untracked: string[],
): string[] {
  const { prepared } = state.record;
  const isUntracked = coveredBy(untracked);
  const earlier = state.record.ignored.filter((path) => existsSync(join(layout.work, path)));
  const ignored = withoutLeftovers(union(earlier, written), prepared.provided).filter(isUntracked);
  const named = possibleSources(layout, ignored).slice(0, MOST_IGNORED).sort();

  const { remove, reinstall } = planCleanUp(written.filter(isUntracked), prepared.installed);
  if (reinstall) state.save({ setups: {} });
  // The base may have come to track a file where `setup` once made one.
  removeInside(layout, [...remove.filter(isUntracked), ...untracked.filter(coveredBy(remove))]);
  moveOut(layout, untracked, prepared);
  return named;
}
