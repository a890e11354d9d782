// git on a working copy's files, from outside. It runs in the mirror with an index of our own, and never
// reads the settings or hooks in the copy's `.git`. `git add` and `git status` are avoided, because they
// start git inside nested repositories.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Env, fields, GitError, isolatedEnv, runGit, withSettings } from "@nightloom/git";
import { real } from "../process/paths.ts";
import type { Layout } from "./layout.ts";
import { foldersOf } from "./leftovers.ts";

/** How the files differ from the index. */
export type Differences = { tracked: string[]; untracked: string[] };

const LISTINGS = {
  files: ["--exclude-standard"],
  folders: ["--exclude-standard", "--directory", "--no-empty-directory"],
  "ignored-too": ["--directory", "--no-empty-directory"],
};

const joinFields = (paths: string[]): string => paths.map((path) => `${path}\0`).join("");

export function openFiles(layout: Layout, mirrorFolder: string, host: Env, warn: (message: string) => void) {
  const env = {
    ...withSettings(isolatedEnv(host), { "core.excludesFile": layout.exclude }),
    GIT_DIR: mirrorFolder,
    GIT_WORK_TREE: layout.work,
    GIT_LITERAL_PATHSPECS: "1",
    // So that the next start ends a git that outlived its conductor.
    [layout.mark]: "1",
  };
  const git = async (args: string[], input?: string, index = layout.index) =>
    (await runGit(args, { cwd: layout.folder, env: { ...env, GIT_INDEX_FILE: index }, input })).out;

  return {
    checkOut: (commit: string) => git(["read-tree", "--reset", "-u", commit]),

    async differences(listing: keyof typeof LISTINGS): Promise<Differences> {
      const entries = fields(
        await git(["ls-files", "-z", "-t", "--modified", "--others", ...LISTINGS[listing]]),
      );
      const tagged = (tag: string) =>
        entries.filter((entry) => entry[0] === tag).map((entry) => entry.slice(2));
      const untracked = tagged("?");
      const garbled = entries.find((entry) => entry.includes("\uFFFD"));
      if (garbled) warn(`A file whose name is not UTF-8 cannot be part of a change: ${garbled.slice(2)}`);
      // What lay in a folder that is now a file or a link goes when that is added; git refuses to touch it.
      const replaced = new Set(untracked.map((path) => `${path}/`));
      return {
        untracked,
        tracked: tagged("C").filter((path) => !foldersOf(path).some((folder) => replaced.has(folder))),
      };
    },

    untrackedIn: async (folders: string[]) =>
      fields(await git(["ls-files", "-z", "--others", "--", ...folders])),

    /** The ignored files that the agent added to its own index by force. */
    async forced(): Promise<string[]> {
      const theirs = join(layout.work, ".git/index");
      const isOurClone = existsSync(theirs) && existsSync(join(layout.work, ".git/objects/info/alternates"));
      if (!isOurClone || !lstatSync(theirs).isFile() || sameContent(theirs, layout.index)) return [];
      const listed = await git(
        ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"],
        undefined,
        theirs,
      ).catch((error: unknown) => {
        // An index that the agent broke names nothing; its files are captured all the same.
        if (error instanceof GitError) return "";
        throw error;
      });
      const isPlain = (folder: string) => real(folder) === folder;
      return fields(listed).filter(
        (path) => !path.includes("../") && isPlain(dirname(join(layout.work, path))),
      );
    },

    /** Takes the paths into the index as they are on disk, and returns the index's tree. */
    async stage(paths: string[]): Promise<string> {
      if (paths.length > 0)
        await git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], joinFields(paths));
      return (await git(["write-tree"])).trim();
    },

    /** Puts files back as the index has them. */
    async restore(paths: string[]): Promise<void> {
      if (paths.length > 0)
        await git(["checkout-index", "--force", "--index", "-z", "--stdin"], joinFields(paths));
    },

    /** The tree `tree`, but with these paths as `source` has them. */
    async overlay(tree: string, source: string, paths: string[]): Promise<string> {
      if (paths.length === 0) return tree;
      const index = `${layout.index}.overlay`;
      await rm(`${index}.lock`, { force: true });
      await git(["read-tree", tree], undefined, index);
      const removals = joinFields(paths.map((path) => `0 ${"0".repeat(tree.length)}\t${path}`));
      const entries = await git(["ls-tree", "-r", "-z", source, "--", ...paths]);
      await git(["update-index", "--replace", "-z", "--index-info"], removals + entries, index);
      return (await git(["write-tree"], undefined, index)).trim();
    },
  };
}

export type Files = ReturnType<typeof openFiles>;

function sameContent(a: string, b: string): boolean {
  return lstatSync(a).size === lstatSync(b).size && readFileSync(a).equals(readFileSync(b));
}
