import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { scrubbedEnv, writeFiles } from "./scratch.ts";

const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];

/** Runs real git in a folder, and returns what it printed. */
export function git(folder: string, ...args: string[]): string {
  const env = scrubbedEnv(folder, { GIT_CONFIG_GLOBAL: "/dev/null" });
  return execFileSync("git", [...IDENTITY, ...args], {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trimEnd();
}

/** Writes files and commits everything. Returns the commit. */
export function commitFiles(folder: string, files: Record<string, string>, message = "Change files"): string {
  git(writeFiles(folder, files), "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "-m", message);
  return git(folder, "rev-parse", "HEAD");
}

/** Makes a repository with one commit. Returns the folder. */
export function createRepository(folder: string, files: Record<string, string>, branch = "main"): string {
  mkdirSync(folder, { recursive: true });
  git(folder, "init", "--quiet", "--initial-branch", branch);
  commitFiles(folder, files, "Start");
  return folder;
}
