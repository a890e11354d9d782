import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

// Past this many files, starting git is cheaper.
const MOST_FILES = 300;
const READ_WHOLE = {
  refs: ["refs/heads", "refs/tags", "HEAD", "reftable/tables.list"],
  checkouts: ["HEAD", "reftable/tables.list"],
};
const READ_BY_TIME = ["packed-refs", "config", "shallow"];

/**
 * A text that changes whenever a repository's branches, tags or checked-out branches do, read without starting
 * git. Gives nothing when that cannot be told cheaply. Take it before asking git, and ask again when it differs.
 * For `checkouts`, it need not change when a branch only moves.
 */
export function stampRefs(folder: string, what: "refs" | "checkouts" = "refs"): string | undefined {
  try {
    const gitDir = findGitFolder(folder);
    const worktrees = list(gitDir, "worktrees").flatMap((name) => [`${name}/HEAD`, `${name}/gitdir`]);
    const files = [...READ_WHOLE[what], ...worktrees].flatMap((name) => filesAt(gitDir, name));
    if (!files.includes("HEAD") || files.length > MOST_FILES) return undefined;
    const times = READ_BY_TIME.map((name) => {
      const stats = statSync(join(gitDir, name), { bigint: true, throwIfNoEntry: false });
      return `${stats?.ino} ${stats?.size} ${stats?.ctimeNs}`;
    });
    const texts = files.sort().map((name) => `${name} ${readFileSync(`${gitDir}/${name}`, "utf8")}`);
    return [gitDir, ...times, ...texts].join("\0");
  } catch (error) {
    // A file went or cannot be read. git will know what that means.
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

/** Whether all that has happened between two stamps is that these branches were made. They map a ref to its commit. */
export function onlyGained(earlier: string, later: string, branches: Map<string, string>): boolean {
  const gained = new Set([...branches].map(([ref, commit]) => `${ref} ${commit}\n`));
  const entries = later.split("\0");
  const others = entries.filter((entry) => !gained.has(entry));
  return entries.length - others.length === gained.size && others.join("\0") === earlier;
}

/** The folder that all of a repository's working trees share. */
function findGitFolder(folder: string): string {
  const dotGit = join(folder, ".git");
  if (!existsSync(dotGit)) return folder;
  if (statSync(dotGit).isDirectory()) return dotGit;
  const own = resolve(
    folder,
    readFileSync(dotGit, "utf8")
      .replace(/^gitdir: /, "")
      .trimEnd(),
  );
  const pointer = join(own, "commondir");
  return existsSync(pointer) ? resolve(own, readFileSync(pointer, "utf8").trimEnd()) : own;
}

function list(top: string, name: string): string[] {
  const isFolder = statSync(join(top, name), { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? readdirSync(join(top, name)).map((child) => `${name}/${child}`) : [];
}

function filesAt(top: string, name: string): string[] {
  const stats = statSync(join(top, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [name] : [];
  return readdirSync(join(top, name), { withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? `${name}/${entry.name}` : filesAt(top, `${name}/${entry.name}`),
  );
}
