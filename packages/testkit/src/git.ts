import { mkdirSync } from "node:fs";
import { scrubbedEnv, writeFiles } from "./scratch.ts";
import { runSync } from "./sync-shell.ts";

const SETTINGS = ["user.name=Test", "user.email=test@example.invalid", "maintenance.auto=false"];

/** Runs real git in a folder, and leaves its exit code to the caller. */
export function attemptGit(folder: string, ...args: string[]): ReturnType<typeof runSync> {
  const env = scrubbedEnv(folder, { GIT_CONFIG_GLOBAL: "/dev/null" });
  return runSync(["git", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], folder, env);
}

/** Runs real git in a folder, and returns what it printed. */
export function git(folder: string, ...args: string[]): string {
  const { exitCode, stdout, stderr } = attemptGit(folder, ...args);
  if (exitCode !== 0) throw new Error(`git ${args.join(" ")} failed in ${folder}:\n${stderr}${stdout}`);
  return stdout.trimEnd();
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
