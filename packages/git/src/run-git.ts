import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Env } from "./environment.ts";

export type GitOptions = {
  cwd: string;
  /** The whole environment. See `isolatedEnv` and `userEnv`. */
  env: Env;
  input?: string | Uint8Array | undefined;
  /** Exit codes other than 0 that are an answer, not a failure. */
  answers?: number[] | "any" | undefined;
  signal?: AbortSignal | undefined;
  /** Default: 10 minutes. */
  timeoutMs?: number | undefined;
  /** The most output that is held: all of it, or one line for `onLine`. Default: 64 MiB. */
  maxBytes?: number | undefined;
  /** How the output is decoded. `latin1` keeps every byte. Default: `utf8`. */
  encoding?: "utf8" | "latin1" | undefined;
  /** Takes the output a line at a time, without the line feed. `out` is then empty. */
  onLine?: ((line: string) => void) | undefined;
  /** Takes the output as it comes. `out` is then empty. */
  onData?: ((chunk: Buffer) => void) | undefined;
};

/** What git printed on each stream, and its exit code. */
export type GitResult = { out: string; err: string; code: number };

/** git did not give an answer. With the kind `failed`, the message holds git's own words. */
export class GitError extends Error {
  override readonly name = "GitError";
  readonly kind: "failed" | "not-installed" | "killed" | "timeout" | "aborted" | "too-large";

  constructor(kind: GitError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

const TIMEOUT_MS = 10 * 60_000;
const MAX_BYTES = 64 * 1024 * 1024;
const MAX_ERROR_LENGTH = 64 * 1024;
// Time for git to remove its lock files.
const GRACE_MS = 2000;
const LINE_FEED = 10;

const running = new Set<ChildProcess>();
const endAll = (): void => running.forEach((child) => void child.kill());

/** Runs git. Throws a `GitError`, and only after git has ended. */
export function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  const { cwd, env, signal, answers = [], timeoutMs = TIMEOUT_MS } = options;
  const failure = (kind: GitError["kind"], why: string): GitError =>
    new GitError(kind, `git ${commandOf(args)} failed: ${why}`);
  if (signal?.aborted) return Promise.reject(failure("aborted", "it was cancelled"));

  return new Promise((resolve, reject) => {
    // Not execa, which would double the cost of each start.
    const child = spawn("git", args, { cwd, env });
    const output = collect(options, (limit) => failure("too-large", `it printed over ${limit} bytes`));
    let err = "";
    let stoppedBy: unknown;
    let lastResort: NodeJS.Timeout | undefined;

    function stop(reason: unknown): void {
      if (stoppedBy) return;
      stoppedBy = reason;
      child.kill();
      lastResort = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
      // A program that git started may hold these open after git has gone.
      child.stdout?.destroy();
      child.stderr?.destroy();
    }
    const abort = (): void => stop(failure("aborted", "it was cancelled"));
    const deadline = setTimeout(
      () => stop(failure("timeout", `it did not end within ${timeoutMs / 1000} s`)),
      timeoutMs,
    );
    signal?.addEventListener("abort", abort);
    if (running.size === 0) process.on("exit", endAll);
    running.add(child);

    function conclude(code: number | null, killedBy: string | null): GitResult {
      if (stoppedBy) throw stoppedBy;
      if (code === null) throw failure("killed", `it was ended by ${killedBy}`);
      const isAnswer = code === 0 || answers === "any" || answers.includes(code);
      if (!isAnswer) throw failure("failed", err.trim() || `exit code ${code}`);
      return { out: output.end(), err, code };
    }

    child.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "ENOENT") stop(failure("killed", error.message));
      else if (!existsSync(cwd)) stop(failure("failed", `the folder ${cwd} does not exist`));
      else stop(new GitError("not-installed", "git is not on PATH. Install git 2.38 or later."));
    });
    child.on("close", (code, killedBy) => {
      clearTimeout(deadline);
      clearTimeout(lastResort);
      signal?.removeEventListener("abort", abort);
      running.delete(child);
      if (running.size === 0) process.off("exit", endAll);
      try {
        resolve(conclude(code, killedBy));
      } catch (error) {
        reject(error);
      }
    });
    child.stdout?.on("data", (chunk: Buffer) => {
      try {
        (options.onData ?? output.add)(chunk);
      } catch (error) {
        stop(error);
      }
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      // A remote can end its words with a NUL, which no comment or database takes.
      err = (err + text.replaceAll("\0", "")).slice(-MAX_ERROR_LENGTH);
    });
    // A git that ends without reading its input says why by its exit code.
    child.stdin?.on("error", () => child.stdin?.destroy()).end(options.input);
  });
}

/** The fields of git's `-z` output. */
export function fields(out: string): string[] {
  return out.split("\0").slice(0, -1);
}

function commandOf(args: string[]): string | undefined {
  return args.find((arg, at) => !arg.startsWith("-") && !/^-[cC]$/.test(args[at - 1] ?? ""));
}

function collect(options: GitOptions, tooLarge: (limit: number) => Error) {
  const { onLine, encoding = "utf8", maxBytes = MAX_BYTES } = options;
  let held: Buffer[] = [];
  let size = 0;

  function hold(chunk: Buffer): void {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    held.push(chunk);
  }
  function take(): string {
    const text = Buffer.concat(held).toString(encoding);
    held = [];
    size = 0;
    return text;
  }

  return {
    add(chunk: Buffer): void {
      const end = onLine ? chunk.lastIndexOf(LINE_FEED) : -1;
      if (end >= 0) {
        held.push(chunk.subarray(0, end));
        for (const line of take().split("\n")) onLine?.(line);
      }
      hold(chunk.subarray(end + 1));
    },
    end(): string {
      if (onLine && size > 0) onLine(take());
      return take();
    },
  };
}
