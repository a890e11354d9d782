import { type ChildProcess, execFile } from "node:child_process";

/** The environment of this process, or a stand-in for it. */
export type Env = Record<string, string | undefined>;

/** git failed. The message holds git's own words. */
export class GitError extends Error {
  override readonly name = "GitError";
}

export type GitOptions = {
  cwd: string;
  env: Env;
  input?: string | undefined;
  /** Exit codes other than 0 that are an answer, not a failure. */
  answers?: number[];
};

// A dead connection, or a pipe that an agent left where git expects a file, must not hold a run for ever.
const TIMEOUT_MS = 60 * 60_000;
const MAX_OUTPUT = 256 * 1024 * 1024;

const running = new Set<ChildProcess>();
process.on("exit", () => running.forEach((child) => void child.kill()));

/** Runs git with exactly the given environment. A run starts git often, and execa would double each start's cost. */
export function runGit(args: string[], options: GitOptions): Promise<{ out: string; code: number }> {
  const { cwd, env, input, answers = [] } = options;
  return new Promise<{ out: string; code: number }>((resolve, reject) => {
    const limits = { timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT };
    const child = execFile("git", args, { cwd, env, ...limits }, (error, out, said) => {
      running.delete(child);
      const code = error ? Number(error.code ?? -1) : 0;
      if (!error || answers.includes(code)) resolve({ out, code });
      else reject(new Error(said.trim() || (error.signal ?? error.message)));
    });
    running.add(child);
    // A git that ends without reading its input says why by its exit code.
    child.stdin?.on("error", () => child.stdin?.destroy()).end(input);
  }).catch((error: Error) => {
    throw new GitError(`git ${args[0]} failed: ${error.message}`);
  });
}

/** Settings as environment variables, after any that `env` has: no file or command line holds them. */
export function withSettings(env: Env, settings: Record<string, string>): Env {
  const result = { ...env };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(settings)) {
    result[`GIT_CONFIG_KEY_${count}`] = key;
    result[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...result, GIT_CONFIG_COUNT: String(count) };
}

/** An environment for local work, in which git reads none of the user's settings, hooks or filters. */
export function isolatedEnv(host: Env): Env {
  const env = { PATH: host.PATH, LC_ALL: "C", GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return withSettings(env, { "core.hooksPath": "/dev/null", "core.quotePath": "false" });
}

/** The fields of git's `-z` output. */
export function fields(out: string): string[] {
  return out.split("\0").slice(0, -1);
}
