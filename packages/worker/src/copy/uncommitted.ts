// Checks judge the commit, with what `setup` installs. So after an agent's turn all else leaves the folder.
// It comes back for the agent's next turn, since it may be work that only needs to be added.
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { real } from "../process/paths.ts";
import type { Layout } from "./layout.ts";
import { coveredBy, foldersOf, union } from "./leftovers.ts";
import { lockCommand } from "./manifests.ts";

/** What was in the folder before any agent. A folder's path ends in a slash. */
export type PreparedPaths = {
  /** What `setup` made. */
  installed: string[];
  /** What `before` made. It is never touched, since that command is not run again. */
  provided: string[];
  /** The folders that either made, empty ones too. What else turns up in them is not theirs. */
  folders: string[];
};

/** A folder or file that tools make again by themselves. The match ends where it does. */
const CACHE =
  /^(.*?\/)??((__pycache__|\.cache|\.vite[\w-]*|\.tmp|\.turbo|\.gradle|\.\w+_cache)\/|[^/]*\.(log|tsbuildinfo|pyc)$)/;
const NEVER_SOURCE = [
  /(^|\/)(node_modules|\.?venv|\.tox|[^/]+\.egg-info|\.claude|\.opencode)\//,
  /(^|\/)(coverage|htmlcov|\.nyc_output|\.test-reports)\//,
  /(^|\/)\.(aider|coverage|eslintcache)/,
  // What Maven and Gradle write. The names `target` and `build` alone may hold source.
  /(^|\/)(target|build)\/((test-)?classes|surefire-reports|maven-status|test-results|reports\/tests|tmp)\//,
];

/** The uncommitted files that the agent may have meant to be part of its change. */
export function possibleSources({ work }: Layout, paths: string[]): string[] {
  // Cargo and other tools mark the folders that they make with this file.
  const isTagged = (folder: string): boolean => existsSync(join(work, folder, "CACHEDIR.TAG"));
  const isInCache = coveredBy(union(paths.flatMap(foldersOf)).filter(isTagged));
  return paths.filter(
    (path) =>
      !isInCache(path) && !lockCommand(path) && ![CACHE, ...NEVER_SOURCE].some((made) => made.test(path)),
  );
}

/** What must go because the agent wrote in what `setup` made: caches alone, or else all of it. */
export function planCleanUp(
  written: string[],
  installed: string[],
): { remove: string[]; reinstall: boolean } {
  const caches = written.filter(coveredBy(installed)).map((path) => CACHE.exec(path)?.[0]);
  const reinstall = caches.includes(undefined);
  return {
    remove: reinstall ? installed : [...new Set(caches)].filter((path) => path !== undefined),
    reinstall,
  };
}

export function removeInside({ work }: Layout, paths: string[]): void {
  for (const path of paths) {
    const target = join(work, path.replace(/\/$/, ""));
    if (real(dirname(target)) === dirname(target)) rmSync(target, { recursive: true, force: true });
  }
}

/** Moves untracked paths out of the folder, but for those that were prepared. */
export function moveOut(layout: Layout, untracked: string[], prepared: PreparedPaths): void {
  const stays = coveredBy([...prepared.installed, ...prepared.provided]);
  const isInPreparedFolder = coveredBy(prepared.folders);
  for (const path of untracked) {
    if (stays(path) || !statOf(join(layout.work, path))) continue;
    if (path.endsWith("/") && isInPreparedFolder(path)) {
      moveOut(layout, entriesOf(layout.work, path), prepared);
    } else {
      move(layout.work, layout.uncommitted, path);
    }
  }
}

/** Puts back what was moved out, wherever nothing has taken its place. */
export function moveBack(layout: Layout, { installed }: PreparedPaths): void {
  if (!statOf(layout.uncommitted)) return;
  const isInstalled = coveredBy(installed);
  function putBack(folder: string): void {
    for (const path of entriesOf(layout.uncommitted, folder)) {
      if (isInstalled(path) || !statOf(join(layout.uncommitted, path))) continue;
      const there = statOf(join(layout.work, path));
      if (!there) move(layout.uncommitted, layout.work, path);
      else if (there.isDirectory() && path.endsWith("/")) putBack(path);
    }
  }
  putBack("");
  rmSync(layout.uncommitted, { recursive: true, force: true });
}

// Without its slash, a link to a folder is not followed.
const statOf = (path: string) => lstatSync(path.replace(/\/$/, ""), { throwIfNoEntry: false });

function entriesOf(top: string, folder: string): string[] {
  const entries = readdirSync(join(top, folder), { withFileTypes: true });
  return entries.map((entry) => `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`);
}

function move(from: string, to: string, path: string): void {
  mkdirSync(dirname(join(to, path)), { recursive: true });
  renameSync(join(from, path), join(to, path));
}
