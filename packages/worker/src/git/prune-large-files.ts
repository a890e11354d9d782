import { glob, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { LONGEST_POINTER, pointedTo, storeOf } from "./large-files.ts";
import { readBlobs } from "./read-blobs.ts";
import type { Repository } from "./repository.ts";

const OURS = "--glob=refs/nightloom";

/** Deletes the LFS contents that were stored before `cutoff`, unless a branch's tip or a run's own commits have them. */
export async function pruneLargeFiles(
  { repository }: { repository: Repository },
  cutoff: number,
): Promise<void> {
  const store = storeOf(repository.folder);
  const old = new Map<string, string>();
  for await (const path of glob("objects/*/*/*", { cwd: store })) {
    const file = join(store, path);
    if ((await stat(file)).mtimeMs < cutoff) old.set(basename(path), file);
  }
  if (old.size === 0) return;

  const blobs = new Set<string>();
  const small = ["--filter=object:type=blob", `--filter=blob:limit=${LONGEST_POINTER + 1}`];
  const list = ["rev-list", "--objects", "--no-object-names", "--filter-provided-objects", ...small];
  const onLine = (id: string): void => void (id && blobs.add(id));
  await repository.git([...list, "--no-walk", "--branches", OURS], { onLine });
  await repository.git([...list, OURS, "--not", "--branches"], { onLine });
  await readBlobs(repository, [...blobs], () => {
    let text = "";
    return {
      add(chunk) {
        text += chunk.toString("latin1");
      },
      end: () => void old.delete(pointedTo(text) ?? ""),
    };
  });
  for (const file of old.values()) await rm(file, { force: true });
}
