// Git LFS. Only the commands here reach a server. The filter that a working copy gets works from the mirror's
// store alone, so a `.lfsconfig` that an agent wrote sends nothing anywhere.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@nightloom/git";
import { findProgram } from "../process/paths.ts";
import { mentions, readAttributes } from "./attributes.ts";
import type { History } from "./history.ts";
import { RemoteError, type RemoteGit } from "./remote.ts";
import type { Repository } from "./repository.ts";

/** Only the `.lfsconfig` of `base` is trusted. */
type Target = { commit: string; base: string };

export type LargeFiles = {
  /** Downloads the contents of a commit's LFS files, if it has any. Throws a `RemoteError`. */
  fetchLargeFiles(target: Target): Promise<void>;
  /** Uploads the contents that the commits since `base` point to. Throws a `RemoteError`. */
  pushLargeFiles(target: Target): Promise<void>;
};

const POINTER = /^version https:\/\/\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize \d+\n$/;
const ADDED_ID = /^\+oid sha256:([0-9a-f]{64})$/;
const SETTING = /^lfs\.(url|pushurl|fetchinclude|fetchexclude)$/;
const NOT_INSTALLED = "The repository keeps files in Git LFS, and git-lfs is not on PATH. Install it.";

/** No pointer is longer, in bytes. */
export const LONGEST_POINTER = 1024;

/** The id of the contents that a pointer names. Nothing for any other text. */
export const pointedTo = (text: string): string | undefined => POINTER.exec(text)?.[1];

export const storeOf = (mirrorFolder: string): string => join(mirrorFolder, "lfs");

export function storedAt(mirrorFolder: string, id: string): string {
  return join(storeOf(mirrorFolder), "objects", id.slice(0, 2), id.slice(2, 4), id);
}

/** The settings of a filter that never uses the network. None where git-lfs is not installed. */
export function offlineFilter(host: Env): Record<string, string> {
  if (!findProgram("git-lfs", host.PATH)) return {};
  return {
    "filter.lfs.process": "git-lfs filter-process",
    "filter.lfs.required": "true",
    "lfs.url": "file:///dev/null",
    "lfs.skipdownloaderrors": "true",
  };
}

/** The ids of the contents in the mirror's store that the commits since `base` point to. */
export async function listNewContents(repository: Repository, { commit, base }: Target): Promise<string[]> {
  if (!existsSync(storeOf(repository.folder))) return [];
  const ids = new Set<string>();
  const onLine = (line: string): void => {
    const id = ADDED_ID.exec(line)?.[1];
    if (id && existsSync(storedAt(repository.folder, id))) ids.add(id);
  };
  const log = ["log", "--format=", "--diff-merges=first-parent", "--patch", commit, `^${base}`, "--"];
  await repository.git(["-c", `core.bigFileThreshold=${LONGEST_POINTER}`, ...log], { onLine });
  return [...ids];
}

export function openLargeFiles(
  repository: Repository,
  history: History,
  remoteGit: RemoteGit,
  host: Env,
): LargeFiles {
  async function lfs(args: string[], base: string): Promise<void> {
    if (!findProgram("git-lfs", host.PATH)) throw new RemoteError(NOT_INSTALLED, "refused");
    const settings: Record<string, string> = {
      // Relative, because a remote on this machine is read with the same settings.
      "lfs.storage": "lfs",
      "lfs.fetchrecentalways": "false",
    };
    const input = await history.readFile(base, ".lfsconfig");
    const listed = input ? await repository.git(["config", "--file=-", "--list"], { input }) : undefined;
    for (const [, key = "", value = ""] of listed?.out.matchAll(/^([^=\n]+)=(.*)$/gm) ?? []) {
      if (SETTING.test(key)) settings[key] = value;
    }
    await remoteGit(() => ["lfs", ...args], { settings, isOrigin: true });
  }

  return {
    async fetchLargeFiles({ commit, base }) {
      if (!mentions(await readAttributes(repository, commit), /\bfilter=lfs\b/)) return;
      await repository.recall("large files", [commit], async () => {
        await lfs(["fetch", "origin", commit], base);
        return "fetched";
      });
    },
    async pushLargeFiles(target) {
      const ids = await listNewContents(repository, target);
      for (let at = 0; at < ids.length; at += 500) {
        await lfs(["push", "--object-id", "origin", ...ids.slice(at, at + 500)], target.base);
      }
    },
  };
}
