import { existsSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { Env } from "./environment.ts";
import { startInShell } from "./kept-shell.ts";
import { shellLine } from "./shell-line.ts";
import { type Listeners, type Started, startChild } from "./start.ts";

export type GitOptions = {
  cwd: string;
  /** The whole environment. See `isolatedEnv` and `userEnv`. */
  env: Env;
  input?: string | Uint8Array | undefined;
  /** The command needs no terminal and leaves nothing running, as a hook may. It can then be started more quickly. */
  local?: boolean | undefined;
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

const running = new Set<Started>();
const endAll = (): void => running.forEach((git) => void git.kill("SIGTERM"));

/** Runs git. Throws a `GitError`, and only after git has ended. */
export async function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  const { cwd, signal, answers = [], timeoutMs = TIMEOUT_MS } = options;
  const failure = (kind: GitError["kind"], why: string): GitError =>
    new GitError(kind, `git ${commandOf(args)} failed: ${why}`);
  if (signal?.aborted) throw failure("aborted", "it was cancelled");

  const output = collect(options, (limit) => failure("too-large", `it printed over ${limit} bytes`));
  const decoder = new StringDecoder();
  let err = "";
  let stoppedBy: unknown;
  let lastResort: NodeJS.Timeout | undefined;

  const git = start(args, options, {
    onOutput(chunk) {
      try {
        (options.onData ?? output.add)(chunk);
      } catch (error) {
        stop(error);
      }
    },
    onErrors(chunk) {
      // A remote can end its words with a NUL, which no comment or database takes.
      err = (err + decoder.write(chunk).replaceAll("\0", "")).slice(-MAX_ERROR_LENGTH);
    },
  });

  function stop(reason: unknown): void {
    if (stoppedBy) return;
    stoppedBy = reason;
    git.kill("SIGTERM");
    lastResort = setTimeout(() => git.kill("SIGKILL"), GRACE_MS);
  }
  const abort = (): void => stop(failure("aborted", "it was cancelled"));
  const deadline = setTimeout(
    () => stop(failure("timeout", `it did not end within ${timeoutMs / 1000} s`)),
    timeoutMs,
  );
  signal?.addEventListener("abort", abort);
  if (running.size === 0) process.on("exit", endAll);
  running.add(git);

  const ending = await git.ended;
  clearTimeout(deadline);
  clearTimeout(lastResort);
  signal?.removeEventListener("abort", abort);
  running.delete(git);
  if (running.size === 0) process.off("exit", endAll);

  if (stoppedBy) throw stoppedBy;
  if (ending.kind === "killed") throw failure("killed", `it was ended by ${ending.signal}`);
  if (ending.kind === "not-started") {
    if (!existsSync(cwd)) throw failure("failed", `the folder ${cwd} does not exist`);
    if (!ending.isMissing) throw failure("killed", err.trim() || ending.reason);
    throw new GitError("not-installed", "git is not on PATH. Install git 2.38 or later.");
  }
  const { code } = ending;
  const isAnswer = code === 0 || answers === "any" || answers.includes(code);
  if (!isAnswer) throw failure("failed", err.trim() || `exit code ${code}`);
  return { out: output.end(), err, code };
}

function start(args: string[], { cwd, env, input, local }: GitOptions, listeners: Listeners): Started {
  const command = { args, cwd, env, input };
  const inShell = local && process.platform === "linux" ? shellLine(command) : undefined;
  return inShell ? startInShell(inShell.line, inShell.env, listeners) : startChild(command, listeners);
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
