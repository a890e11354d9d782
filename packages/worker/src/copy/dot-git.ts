import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { storeOf } from "../git/large-files.ts";
import type { Layout } from "./layout.ts";
import { excludeText } from "./leftovers.ts";

const SETTINGS = "[core]\n\trepositoryformatversion = 0\n\tbare = false\n[gc]\n\tauto = 0\n";
// Without these, the agent's own git would take every LFS file for changed.
const LFS_SETTINGS =
  '[filter "lfs"]\n\tprocess = git-lfs filter-process\n[lfs]\n\tskipdownloaderrors = true\n';

/**
 * Gives the working copy a new `.git` that is at `head` and borrows the mirror's objects: what
 * `git clone --shared` makes, with no process and no remote. Whatever a command left in the old one goes,
 * except for the submodules' repositories.
 */
export function renewDotGit(layout: Layout, mirrorFolder: string, head: string, leftovers: string[]): void {
  const dotGit = join(layout.work, ".git");
  const stale = lstatSync(dotGit, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(dotGit).filter((name) => name !== "modules")
    : ["."];
  for (const name of stale) rmSync(join(dotGit, name), { recursive: true, force: true });

  const files = {
    HEAD: "ref: refs/heads/work\n",
    config: SETTINGS + (existsSync(storeOf(mirrorFolder)) ? LFS_SETTINGS : ""),
    "refs/heads/work": `${head}\n`,
    "objects/info/alternates": `${join(mirrorFolder, "objects")}\n`,
    "info/exclude": excludeText(leftovers),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dotGit, name)), { recursive: true });
    writeFileSync(join(dotGit, name), text);
  }
  mkdirSync(join(dotGit, "hooks"));
  const shallow = join(mirrorFolder, "shallow");
  if (existsSync(shallow)) cpSync(shallow, join(dotGit, "shallow"));
  cpSync(layout.refs, join(dotGit, "packed-refs"));
  // git tells by the index's own time which files may have changed in the second that it was written.
  cpSync(layout.index, join(dotGit, "index"), { preserveTimestamps: true });
}
