import { existsSync } from "node:fs";
import { glob, mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

// Unreachable objects are kept long, because a parked working copy may still lean on them.
const SETTINGS = `[core]
\trepositoryformatversion = 0
\tbare = true
\tfsync = committed
\tfilesRefLockTimeout = 10000
\tpackedRefsTimeout = 10000
[gc]
\tautoDetach = false
\tpruneExpire = 3.months.ago
`;

/** Makes the bare repository, or clears what a killed process left in it. Gives its real path. */
export async function prepareMirrorFolder(folder: string): Promise<string> {
  if (existsSync(join(folder, "HEAD"))) {
    const litter = ["*.lock", "gc.pid", "scratch-*", "refs/**/*.lock", "objects/pack/tmp_*"];
    for await (const path of glob(litter, { cwd: folder })) {
      await rm(join(folder, path), { recursive: true, force: true });
    }
  } else {
    const unfinished = `${folder}.new`;
    for (const path of [folder, unfinished]) await rm(path, { recursive: true, force: true });
    // Not by `git init`, whose default formats change with git's version, while the settings here do not.
    for (const part of ["objects/info", "refs"]) await mkdir(join(unfinished, part), { recursive: true });
    await writeFile(join(unfinished, "HEAD"), "ref: refs/heads/main\n");
    await writeFile(join(unfinished, "config"), SETTINGS);
    await rename(unfinished, folder);
  }
  return realpath(folder);
}
