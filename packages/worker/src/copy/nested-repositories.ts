// What an agent did in repositories inside its working copy: submodules, and ones that it made.
import { existsSync, lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import type { Layout } from "./layout.ts";

/** Runs a shell script in the working copy, with no more rights than the agent had. */
export type RunScript = (script: string) => Promise<{ output: string }>;

const LONGEST_GITMODULES = 1_000_000;

// A link to a commit that the agent made would break every clone, so that is taken back too.
const TAKE_BACK = `look() (
  cd "./$3" 2>/dev/null || exit
  [ -e .git ] && git rev-parse HEAD >/dev/null || { [ -z "$4" ] || echo "edited $1"; exit; }
  if [ -n "$(git rev-list -1 HEAD --not "$2" --remotes --tags)" ]; then git reset --quiet --soft "$2"
  elif [ -z "$4$(git ls-files --deleted; git diff --cached --name-only)" ]; then exit; fi
  [ -n "$(git status --porcelain)" ] || exit
  [ -z "$(git status --porcelain --untracked-files=no)" ] && echo "cleaned $1" || echo "edited $1"
  git stash push --quiet --include-untracked
)`;

/** The commit of each submodule in lines of `git ls-tree`, by its path. */
function readLinks(listing = ""): Map<string, string> {
  const links = [...listing.matchAll(/^160000 commit (\w+)\t(.*)/gm)];
  return new Map(links.map(([, commit = "", path = ""]) => [path, commit]));
}

/** Edits inside a submodule are never pushed, so the checks must not see them. They go into its stash. */
export async function takeBackSubmoduleEdits(
  listing: string | undefined,
  written: string[],
  runScript: RunScript,
): Promise<{ edited: string[]; cleaned: boolean }> {
  const links = [...readLinks(listing)];
  if (links.length === 0) return { edited: [], cleaned: false };
  // Where the agent wrote nothing, a changed file is the work of `setup`.
  const calls = links.map(([path, commit], at) => {
    const wasWritten = written.some((file) => file.startsWith(`${path}/`));
    return quote(["look", String(at), commit, path, wasWritten ? "written" : ""]);
  });
  const { output } = await runScript([TAKE_BACK, ...calls].join("\n"));
  const edited = [...output.matchAll(/^edited (\d+)$/gm)].flatMap(([, at]) => links[Number(at)]?.[0] ?? []);
  return { edited, cleaned: /^(edited|cleaned) \d+$/m.test(output) };
}

/**
 * Project generators run `git init`, and such a folder would become a link to nowhere. So it loses its `.git`,
 * unless `.gitmodules` lists it. Says whether any did.
 */
export function flattenNested({ work }: Layout, touched: string[]): boolean {
  const folders = touched.filter((path) => path.endsWith("/") && existsSync(join(work, path, ".git")));
  const listed = folders.length > 0 ? listSubmodules(work) : [];
  const stray = folders.filter((path) => !listed.includes(path));
  for (const path of stray) rmSync(join(work, path, ".git"), { recursive: true, force: true });
  return stray.length > 0;
}

function listSubmodules(work: string): string[] {
  const file = join(work, ".gitmodules");
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LONGEST_GITMODULES) return [];
  const paths = readFileSync(file, "utf8").matchAll(/^[ \t]*path[ \t]*=(.*)/gim);
  return [...paths].map(([, path = ""]) => `${path.trim().replace(/^"(.*)"$/, "$1")}/`);
}
