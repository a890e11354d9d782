// Makes a run's private files from a warm copy's. Nothing is linked, since a link would share every write.
import { writeFileSync } from "node:fs";
import { execa } from "execa";
import { openFiles } from "../copy/files.ts";
import { copyTrees } from "../copy/folder.ts";
import { loadJson, saveJson } from "../copy/json-file.ts";
import { type Layout, layoutOf } from "../copy/layout.ts";
import type { CopyRecord } from "../copy/record.ts";
import type { WorkingCopyOptions } from "../types.ts";
import { type Mentions, relocate } from "./relocate.ts";
import { partsOf } from "./store.ts";

/** Gives `altered`, and no working copy, when something has written to the warm copy since it was made. */
export async function copyFiles(
  entry: string,
  mentions: Mentions | undefined,
  layout: Layout,
  { mirror, commit, base, hostEnv, signal }: WorkingCopyOptions,
): Promise<"copied" | "altered"> {
  const { draft, kept, label } = partsOf(entry);
  const from = layoutOf(kept);
  await copyTrees(layout, [from.work, from.home, from.index, from.untouched], layout.folder, signal);
  // Only a sandbox keeps agents away from it. No program can set back a file's change time.
  const { stdout: altered } = await execa("find", [kept, "-cnewer", label, "-print", "-quit"]);
  if (altered) return "altered";

  if (mentions) await relocate(mentions, draft, layout.folder);
  else writeFileSync(layout.shownAs, draft);
  await openFiles(layout, mirror.folder, hostEnv, signal).refresh();

  const record = loadJson<CopyRecord>(from.record);
  // Last, since a folder with no record is taken for an unfinished one.
  saveJson(layout.record, {
    ...record,
    // A tracked file in which `setup` wrote its path has changed again, and that is not the agent's work.
    holder: mentions?.files.length ? "setup" : "nobody",
    // What `setup` builds from the base is not what it builds from another commit. Its caches still help.
    setups: commit === base ? record?.setups : {},
  });
  return "copied";
}
