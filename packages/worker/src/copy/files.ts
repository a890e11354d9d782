// git on a working copy's files, from outside. It runs in the mirror with an index of our own, and never
// reads the settings or hooks in the copy's `.git`. `git add` and `git status` are avoided, because they
// start git inside nested repositories.
import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  type Env,
  fields,
  GitError,
  type GitOptions,
  isolatedEnv,
  runGit,
  withSettings,
} from "@nightloom/git";
import { offlineFilter } from "../git/large-files.ts";
import { real } from "../process/paths.ts";
import type { Layout } from "./layout.ts";
import { excludeText, foldersOf } from "./leftovers.ts";
import { LISTING_TIMEOUT_MS, withGrace } from "./time-limits.ts";

/** How the files differ from the index. */
export type Differences = { tracked: string[]; untracked: string[] };

const LISTINGS = {
  files: ["--exclude-standard"],
  folders: ["--exclude-standard", "--directory", "--no-empty-directory"],
  "ignored-too": ["--directory", "--no-empty-directory"],
};
const DIFFERENCES = ["ls-files", "-z", "-t", "--modified", "--others"];
const TRACKED_BUT_IGNORED = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
// What a name that is not UTF-8 holds once it has been decoded.
const GARBLED = "\uFFFD";

const joinFields = (paths: string[]): string => paths.map((path) => `${path}\0`).join("");

export function openFiles(layout: Layout, mirrorFolder: string, host: Env, signal: AbortSignal | undefined) {
  const env = {
    ...withSettings(isolatedEnv(host), { "core.excludesFile": layout.exclude, ...offlineFilter(host) }),
    GIT_DIR: mirrorFolder,
    GIT_WORK_TREE: layout.work,
    GIT_INDEX_FILE: layout.index,
    GIT_LITERAL_PATHSPECS: "1",
    // So that the next start ends a git that outlived its conductor.
    [layout.mark]: "1",
  };

  async function git(args: string[], options: Partial<GitOptions> = {}): Promise<string> {
    const run = (signal: AbortSignal) =>
      runGit(args, { cwd: layout.work, env, signal, local: true, ...options });
    return (await withGrace(signal, run)).out;
  }

  async function list(args: string[], options: Partial<GitOptions> = {}): Promise<string[]> {
    return fields(await git(args, { timeoutMs: LISTING_TIMEOUT_MS, ...options }));
  }

  /** git takes a name only as its very bytes, so those that are not UTF-8 are listed again. */
  async function asBytes(paths: string[]): Promise<Uint8Array> {
    const garbled = new Set(paths.filter((path) => path.includes(GARBLED)));
    const entries = garbled.size > 0 ? await list(DIFFERENCES, { encoding: "latin1" }) : [];
    const exact = entries
      .map((entry) => Buffer.from(`${entry.slice(2)}\0`, "latin1"))
      .filter((name) => !isUtf8(name) && garbled.has(name.toString().slice(0, -1)));
    return Buffer.concat([Buffer.from(joinFields(paths)), ...exact]);
  }

  /** Whether no link leads the path out of the working copy. */
  function isInside(path: string): boolean {
    const folder = dirname(join(layout.work, path));
    return !path.includes("../") && real(folder) === folder;
  }

  async function restore(paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    await git(["checkout-index", "--force", "--index", "-z", "--stdin"], { input: joinFields(paths) });
  }

  return {
    checkOut: (commit: string) => git(["read-tree", "--reset", "-u", commit]),

    /** After the files were copied: spares git from reading each of them at every look. */
    refresh: () => git(["update-index", "-q", "--ignore-submodules", "--refresh"]),

    /** Puts files back as the index has them. */
    restore,

    async differences(listing: keyof typeof LISTINGS, timeoutMs = LISTING_TIMEOUT_MS): Promise<Differences> {
      const entries = await list([...DIFFERENCES, ...LISTINGS[listing]], { timeoutMs });
      const tagged = (tag: string) =>
        entries.filter((entry) => entry[0] === tag).map((entry) => entry.slice(2));
      const untracked = tagged("?");
      // What lay in a folder that is now a file or a link goes when that is added; git refuses to touch it.
      const replaced = new Set(untracked.map((path) => `${path}/`));
      return {
        untracked,
        tracked: tagged("C").filter((path) => !foldersOf(path).some((folder) => replaced.has(folder))),
      };
    },

    untrackedIn: (folders: string[]) => list(["ls-files", "-z", "--others", "--", ...folders]),

    /** All that the index lacks, ignored or not. A folder with nothing tracked, or nothing at all, is one entry. */
    allUntracked: () => list(["ls-files", "-z", "--others", "--directory"]),

    allTracked: () => list(["ls-files", "-z"]),

    /** What the agent did about ignored files in its own index: `git add --force` and `git rm --cached`. */
    async readIgnoredChoices(leftovers: string[]): Promise<{ added: string[]; untracked: string[] }> {
      const none = { added: [], untracked: [] };
      const theirs = join(layout.work, ".git/index");
      const isOurClone = existsSync(theirs) && existsSync(join(layout.work, ".git/objects/info/alternates"));
      if (!isOurClone || !lstatSync(theirs).isFile() || sameContent(theirs, layout.index)) return none;
      // The agent's git ignores every leftover, and ours only the folders.
      const excluded = `${layout.exclude}.all`;
      writeFileSync(excluded, excludeText(leftovers));
      const ignored = [...TRACKED_BUT_IGNORED, `--exclude-from=${excluded}`];
      const before = new Set(await list(ignored));
      try {
        const after = new Set(await list(ignored, { env: { ...env, GIT_INDEX_FILE: theirs } }));
        return {
          added: [...after].filter((path) => !before.has(path) && isInside(path)),
          untracked: [...before].filter((path) => !after.has(path)),
        };
      } catch (error) {
        // An index that the agent broke names nothing; its files are captured all the same.
        if (error instanceof GitError && error.kind === "failed") return none;
        throw error;
      }
    },

    async untrack(paths: string[]): Promise<void> {
      if (paths.length === 0) return;
      await git(["update-index", "--force-remove", "-z", "--stdin"], { input: joinFields(paths) });
    },

    /** Takes the paths into the index as they are on disk, and returns the index's tree. */
    async stage(paths: string[]): Promise<string> {
      const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
      if (paths.length > 0) await git(update, { input: await asBytes(paths) });
      return (await git(["write-tree"])).trim();
    },

    /** Writes staged files again as a checkout would, with the line ends and encoding that attributes ask for. */
    async checkOutAgain(paths: string[]): Promise<void> {
      const isFile = (path: string) =>
        lstatSync(join(layout.work, path), { throwIfNoEntry: false })?.isFile();
      const present = paths.filter((path) => isInside(path) && isFile(path));
      for (const path of present) rmSync(join(layout.work, path));
      await restore(present);
    },
  };
}

export type Files = ReturnType<typeof openFiles>;

function sameContent(a: string, b: string): boolean {
  return lstatSync(a).size === lstatSync(b).size && readFileSync(a).equals(readFileSync(b));
}
