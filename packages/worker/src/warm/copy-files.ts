// Makes a run's private files from a warm copy's.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { openFiles } from "../copy/files.ts";
import { copyTrees } from "../copy/folder.ts";
import { loadJson, saveJson } from "../copy/json-file.ts";
import { type Layout, layoutOf } from "../copy/layout.ts";
import type { CopyRecord } from "../copy/record.ts";
import type { WorkingCopyOptions } from "../types.ts";
import { type Mentions, relocate } from "./relocate.ts";
import { keptFiles, orderSpare, STAMP, takeSpare } from "./spare.ts";
import { type Contents, partsOf } from "./store.ts";

/** Gives `altered`, and no working copy, when something has written to the warm copy since it was made. */
export async function copyFiles(
  entry: string,
  { mentions, isSandboxed }: Extract<Contents, { kind: "files" }>,
  layout: Layout,
  { mirror, commit, base, hostEnv, signal }: WorkingCopyOptions,
): Promise<"copied" | "altered"> {
  const { draft, kept, label } = partsOf(entry);
  const from = layoutOf(kept);
  const wasSpare = await takeSpare(entry, layout.folder);
  if (!wasSpare) await copyTrees(layout, keptFiles(entry), layout.folder, signal);
  // Only a sandbox keeps agents away from the state folder.
  if (!isSandboxed) {
    if (await hasChanged(kept, label)) return "altered";
    if (wasSpare && (await hasChanged(layout.folder, join(layout.folder, STAMP)))) return "altered";
  }

  if (mentions) await relocate(wasSpare ? withAgentHome(mentions) : mentions, draft, layout.folder);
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
  orderSpare(entry);
  return "copied";
}

/** A spare also holds the agent's copy of the home. */
function withAgentHome({ files, links }: Mentions): Mentions {
  const twice = (path: string): string[] => (path.startsWith("home/") ? [path, `agent-${path}`] : [path]);
  return { files: files.flatMap(twice), links: links.flatMap(twice) };
}

/** No program can set back a file's change time. */
async function hasChanged(folder: string, since: string): Promise<boolean> {
  const { stdout } = await execa("find", [folder, "-mindepth", "1", "-cnewer", since, "-print", "-quit"]);
  return stdout !== "";
}
