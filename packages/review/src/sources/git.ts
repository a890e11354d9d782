import { existsSync } from "node:fs";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import { MaterialError } from "@nightloom/council";
import { GitError, runGit } from "@nightloom/git";
import { type Change, LIMITS, readReviewNotes, type TrackedFiles, tooLarge } from "../change.ts";
import { filesOfCommit, filesOfIndex, filesOfWorkingTree, type GitFolder } from "../repository/git-files.ts";
import { readerOfFolder } from "./files.ts";

/** Which change of a checkout to review. `except` is a folder of ours, which is never part of it. */
export type GitScope =
  { kind: "working-tree"; except?: string } | { kind: "staged" } | { kind: "branch"; base: string };

// Spelled out, so that the user's own settings for diffs change nothing.
const DIFF = [
  "diff",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--find-renames",
  "--submodule=short",
  "--unified=3",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

/** The whole environment, since in a commit hook it names the index that is being committed. */
const checkout = (cwd: string, more = {}): GitFolder => ({ cwd, env: { ...process.env, ...more } });

/** What git prints, or nothing if it refuses. */
async function lookUp(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { code, out } = await runGit(args, { ...checkout(cwd), answers: "any" });
  return code === 0 ? out.replace(/\n$/, "") : undefined;
}

async function git(cwd: string, args: string[], env = {}): Promise<string> {
  try {
    return (await runGit(args, { ...checkout(cwd, env), maxBytes: LIMITS.rawBytes })).out;
  } catch (cause) {
    if (!(cause instanceof GitError)) throw cause;
    throw cause.kind === "too-large" ? tooLarge("the change") : new MaterialError(cause.message, { cause });
  }
}

/** The checkout that a folder is in. All is left out if it is in none, and `branch` if HEAD is detached. */
export type Checkout = { top?: string; origin?: string; branch?: string };

export async function inspectCheckout(cwd: string): Promise<Checkout> {
  try {
    const [top, origin, branch] = await Promise.all([
      lookUp(cwd, "rev-parse", "--show-toplevel"),
      lookUp(cwd, "remote", "get-url", "origin"),
      lookUp(cwd, "symbolic-ref", "--quiet", "HEAD"),
    ]);
    return { top, origin: origin?.trim(), branch };
  } catch (error) {
    // A diff or a document can be reviewed without git.
    if (error instanceof GitError && error.kind === "not-installed") return {};
    throw error;
  }
}

/** The tracked files of the checkout at `top`, as they are on disk, for a change that does not come from git. */
export const readCheckout = (top: string): TrackedFiles => filesOfWorkingTree(checkout(top));

/** Reads a change from the checkout at `top`. Its files and index stay as they are. `start` is what it is compared with. */
export async function readGitChange(top: string, scope: GitScope): Promise<Change & { start: string }> {
  const commit = await lookUp(top, "rev-parse", "--verify", "HEAD");
  if (scope.kind === "branch") return readBranch(top, scope.base, commit ?? "HEAD");
  const start = commit ?? (await git(top, ["hash-object", "-t", "tree", "--stdin"])).trim();
  const notes = await readReviewNotes(readerOfFolder(top));
  if (scope.kind === "staged") {
    const diff = await git(top, [...DIFF, "--cached", start, "--"]);
    return { subject: "the staged changes", diff, notes, start, repository: filesOfIndex(checkout(top)) };
  }
  const { except } = scope;
  const isPartOfChange = (path: string): boolean => !except || !join(top, path).startsWith(join(except, sep));
  const repository = filesOfWorkingTree(checkout(top), isPartOfChange);
  return {
    subject: "the working tree",
    diff: await diffWorkingTree(top, start, except),
    notes,
    start,
    repository,
  };
}

async function readBranch(top: string, base: string, head: string): Promise<Change & { start: string }> {
  const fork = await lookUp(top, "merge-base", "--end-of-options", base, head);
  if (!fork) {
    throw new MaterialError(
      `"${base}" is no branch or commit that shares history with HEAD; check its name, or fetch it`,
    );
  }
  const messages = await git(top, [
    "log",
    "--reverse",
    "--max-count=50",
    "--no-show-signature",
    "--format=%B",
    `${fork}..${head}`,
    "--",
  ]);
  return {
    subject: `the commits since ${base}`,
    diff: await git(top, [...DIFF, fork, head, "--"]),
    task: messages.trim() || undefined,
    notes: await readReviewNotes(filesOfCommit(checkout(top), fork).read),
    repository: filesOfCommit(checkout(top), head),
    start: fork,
  };
}

/** New files show in a diff only once the index names them, so they are named in a copy of it. */
async function diffWorkingTree(top: string, head: string, except?: string): Promise<string> {
  const index = resolve(top, (await git(top, ["rev-parse", "--git-path", "index"])).trim());
  const scratch = await mkdtemp(join(tmpdir(), "council-"));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    // git compares a file's time with the index's own, to notice an edit within the same second.
    if (existsSync(index)) await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    const isOurs = except?.startsWith(`${top}/`) && (await lookUp(top, "check-ignore", except)) === undefined;
    await git(
      top,
      ["add", "--intent-to-add", "--", ".", ...(isOurs ? [`:(exclude,literal)${except}`] : [])],
      env,
    );
    return await git(top, [...DIFF, head, "--"], env);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
