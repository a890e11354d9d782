import { spawn } from "node:child_process";
import type { Env } from "./environment.ts";

export type Command = { args: string[]; cwd: string; env: Env; input: string | Uint8Array | undefined };

export type Ending =
  | { kind: "exited"; code: number }
  | { kind: "killed"; signal: string }
  | { kind: "not-started"; isMissing: boolean; reason: string };

export type Listeners = { onOutput(chunk: Buffer): void; onErrors(chunk: Buffer): void };

/** A git that is running. Once it has been sent a signal, its output is no longer read. */
export type Started = { ended: Promise<Ending>; kill(signal: NodeJS.Signals): void };

/** Starts git as a child of this process. */
export function startChild({ args, cwd, env, input }: Command, { onOutput, onErrors }: Listeners): Started {
  // Not execa, which would double the cost of each start.
  const child = spawn("git", args, { cwd, env });
  child.stdout?.on("data", onOutput);
  child.stderr?.on("data", onErrors);
  // A git that ends without reading its input says why by its exit code.
  child.stdin?.on("error", () => child.stdin?.destroy()).end(input);
  return {
    ended: new Promise((resolve) => {
      child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
        resolve({ kind: "not-started", isMissing: code === "ENOENT", reason: message }),
      );
      child.on("close", (code, signal) =>
        resolve(code === null ? { kind: "killed", signal: String(signal) } : { kind: "exited", code }),
      );
    }),
    kill(signal) {
      child.kill(signal);
      // A program that git started may hold these open after git has gone.
      child.stdout?.destroy();
      child.stderr?.destroy();
    },
  };
}
