// Takes a run's commits to another machine's mirror, with the contents of their new LFS files.
import { createWriteStream } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { finished } from "node:stream/promises";
import { listNewContents, storedAt } from "./large-files.ts";
import type { Repository } from "./repository.ts";

const REFS = "refs/nightloom/bundled";

export async function makeBundle(repository: Repository, commit: string, base: string): Promise<Uint8Array> {
  const { git, folder } = repository;
  const refs = new Map([[`${REFS}/${commit}`, commit]]);
  for (const id of await listNewContents(repository, { commit, base })) {
    const { out } = await git(["hash-object", "-w", "--no-filters", storedAt(folder, id)]);
    refs.set(`${REFS}/${commit}-lfs-${id}`, out.trim());
  }
  const update = (line: (ref: string, id: string) => string) =>
    git(["update-ref", "--stdin"], { input: [...refs].map(([ref, id]) => line(ref, id)).join("") });

  await update((ref, id) => `update ${ref} ${id}\n`);
  return repository
    .withScratch(async (scratch) => {
      const file = join(scratch, "bundle");
      await git(["bundle", "create", "--quiet", file, ...refs.keys(), `^${base}`]);
      return readFile(file);
    })
    .finally(() => update((ref) => `delete ${ref}\n`));
}

export function takeBundle({ git, folder, withScratch }: Repository, bundle: Uint8Array): Promise<void> {
  return withScratch(async (scratch) => {
    await writeFile(join(scratch, "bundle"), bundle);
    const { out } = await git(["bundle", "unbundle", join(scratch, "bundle")]);
    for (const [, blob = "", id = ""] of out.matchAll(/^(\w+) \S+-lfs-([0-9a-f]{64})$/gm)) {
      const file = createWriteStream(join(scratch, id));
      await git(["cat-file", "blob", blob], { onData: (chunk) => void file.write(chunk) });
      await finished(file.end());
      await mkdir(dirname(storedAt(folder, id)), { recursive: true });
      await rename(join(scratch, id), storedAt(folder, id));
    }
  });
}
