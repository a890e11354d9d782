import { existsSync } from "node:fs";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { MaterialError } from "@nightloom/council";
import { execa } from "execa";
import { type Change, LIMITS, type ReadFile, readReviewNotes, tooLarge } from "../gather-material.ts";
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

const run = (cwd: string, args: string[], env = {}) =>
  execa("git", args, {
    cwd,
    env,
    input: "",
    reject: false,
    stripFinalNewline: false,
    maxBuffer: LIMITS.bytes,
  });

/** What git prints, or nothing if it fails. */
async function lookUp(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { failed, stdout } = await run(cwd, args);
  return failed ? undefined : stdout;
}

async function git(cwd: string, args: string[], env = {}): Promise<string> {
  const { failed, isMaxBuffer, stdout, stderr, shortMessage } = await run(cwd, args, env);
  if (isMaxBuffer) throw tooLarge("the change");
  if (failed) throw new MaterialError(`git ${args[0]} failed: ${stderr.trim() || shortMessage}`);
  return stdout;
}

const readerAt =
  (top: string, commit: string): ReadFile =>
  (path) =>
    lookUp(top, "cat-file", "blob", `${commit}:${path}`);

/** The top folder and the origin of the checkout that `cwd` is in, if it is in one. */
export async function inspectCheckout(cwd: string): Promise<{ top?: string; origin?: string }> {
  const [top, origin] = await Promise.all([
    lookUp(cwd, "rev-parse", "--show-toplevel"),
    lookUp(cwd, "remote", "get-url", "origin"),
  ]);
  return { top: top?.replace(/\n$/, ""), origin: origin?.trim() };
}

/** Reads a change from the checkout at `top`. Its files and index stay as they are. */
export async function readGitChange(top: string, scope: GitScope): Promise<Change> {
  if (scope.kind === "branch") return readBranch(top, scope.base);
  const head =
    (await lookUp(top, "rev-parse", "--verify", "HEAD")) ??
    (await git(top, ["hash-object", "-t", "tree", "--stdin"]));
  const notes = await readReviewNotes(readerOfFolder(top));
  if (scope.kind === "staged") {
    const diff = await git(top, [...DIFF, "--cached", head.trim(), "--"]);
    return { subject: "the staged changes", diff, notes, readFile: readerAt(top, ":0") };
  }
  const diff = await diffWorkingTree(top, head.trim(), scope.except);
  return { subject: "the working tree", diff, notes, readFile: readerOfFolder(top) };
}

async function readBranch(top: string, base: string): Promise<Change> {
  const fork = (await lookUp(top, "merge-base", "--end-of-options", base, "HEAD"))?.trim();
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
    `${fork}..HEAD`,
    "--",
  ]);
  return {
    subject: `the commits since ${base}`,
    diff: await git(top, [...DIFF, fork, "HEAD", "--"]),
    task: messages.trim() || undefined,
    notes: await readReviewNotes(readerAt(top, fork)),
    readFile: readerAt(top, "HEAD"),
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
