// Takes a run's commits to another machine's mirror, with the contents of their new LFS files.
import { createWriteStream } from "node:fs";
import { mkdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { finished } from "node:stream/promises";
import { GitError } from "@nightloom/git";
import { applyChange, type NewCommit } from "./commit.ts";
import type { History } from "./history.ts";
import { listNewContents, storedAt } from "./large-files.ts";
import type { Repository } from "./repository.ts";

/** Each bundle is refused above `maxBytes`, with a `GitError` of the kind `too-large`. */
export type Bundler = {
  /** What `commit` has beyond `base`, for another machine's mirror. Empty when that is nothing. */
  bundle(commit: string, base: string, maxBytes?: number): Promise<Uint8Array>;
  /** Takes in a bundle, if this mirror has its base. */
  unbundle(bundle: Uint8Array): Promise<void>;
  /** Only the files that `commit` changes, before and after. A mirror that never had `base` can read this. */
  bundleFiles(commit: string, base: string, maxBytes?: number): Promise<Uint8Array>;
  /**
   * Stands in for the lost base and head of such a bundle. `base` is a commit on top of `tip` with the files as
   * they were before, and `tree` has them as they are after. Carrying that change onto `tip` merges it properly.
   */
  unbundleFiles(bundle: Uint8Array, tip: string): Promise<{ base: string; tree: string }>;
};

type Contents = { commit: string; base: string; withBase: boolean; maxBytes: number | undefined };

const REFS = "refs/nightloom/bundled";
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

export function openBundler(
  repository: Repository,
  history: History,
  makeCommit: (commit: NewCommit) => Promise<string>,
): Bundler {
  /** A commit of the files of `tree`, after what leads from `from` to `to`. */
  async function commitChange(tree: string, from: string, to: string, parents: string[]): Promise<string> {
    const treeOf = await applyChange(repository, tree, { from, to });
    return makeCommit({ treeOf, parents, message: "Scratch" });
  }

  return {
    async bundle(commit, base, maxBytes) {
      if (await history.isAncestor(commit, base)) return new Uint8Array();
      return makeBundle(repository, { commit, base, withBase: false, maxBytes });
    },
    async unbundle(bundle) {
      if (bundle.length > 0) await takeBundle(repository, bundle);
    },
    async bundleFiles(commit, base, maxBytes) {
      const before = await commitChange(EMPTY_TREE, commit, base, []);
      const after = await commitChange(EMPTY_TREE, base, commit, [before]);
      return makeBundle(repository, { commit: after, base: before, withBase: true, maxBytes });
    },
    async unbundleFiles(bundle, tip) {
      const after = await takeBundle(repository, bundle);
      const change = { from: `${after}^`, to: `${after}` };
      const base = await commitChange(tip, change.to, change.from, [tip]);
      return { base, tree: await applyChange(repository, base, change) };
    },
  };
}

async function makeBundle(repository: Repository, contents: Contents): Promise<Uint8Array> {
  const { git, folder } = repository;
  const { commit, base, withBase, maxBytes = Number.POSITIVE_INFINITY } = contents;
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
      await git(["bundle", "create", "--quiet", file, ...refs.keys(), ...(withBase ? [] : [`^${base}`])]);
      const { size } = await stat(file);
      if (size <= maxBytes) return readFile(file);
      const [packed, most] = [size, maxBytes].map((bytes) => Math.ceil(bytes / 1e6));
      throw new GitError(
        "too-large",
        `It is ${packed} MB when packed, and at most ${most} MB can be stored.`,
      );
    })
    .finally(() => update((ref) => `delete ${ref}\n`));
}

/** Gives the bundle's commit, or nothing when the mirror lacks its base. */
function takeBundle(
  { git, folder, withScratch }: Repository,
  bundle: Uint8Array,
): Promise<string | undefined> {
  return withScratch(async (scratch) => {
    await writeFile(join(scratch, "bundle"), bundle);
    const { out, err, code } = await git(["bundle", "unbundle", join(scratch, "bundle")], { answers: [1] });
    if (/prerequisite commits/.test(err)) return undefined;
    if (code !== 0) throw new GitError("failed", `git bundle failed: ${err.trim()}`);
    for (const [, blob = "", id = ""] of out.matchAll(/^(\w+) \S+-lfs-([0-9a-f]{64})$/gm)) {
      const file = createWriteStream(join(scratch, id));
      await git(["cat-file", "blob", blob], { onData: (chunk) => void file.write(chunk) });
      await finished(file.end());
      await mkdir(dirname(storedAt(folder, id)), { recursive: true });
      await rename(join(scratch, id), storedAt(folder, id));
    }
    return /^(\w+) \S+\/\1$/m.exec(out)?.[1];
  });
}
