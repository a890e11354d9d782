// On Linux, Node starts a process by copying itself, and stands still for some 5 ms: longer than most commands of
// git take. A shell is small, so one that is kept starts them for a tenth of that.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import type { Env } from "./environment.ts";
import { NOT_FOUND, NOT_STARTED } from "./shell-line.ts";
import type { Ending, Listeners, Started } from "./start.ts";

const IDLE_MS = 10_000;
const CODE_DIGITS = 3;
const SIGNALLED = 128;

/**
 * With the traps, the shell ends only after git has. Descriptor 3 is a lifeline: when it breaks, as it also does when
 * this process dies, git is told to end. It is told twice, since the first time it may be just about to start.
 */
const BEGINNING = `trap exit TERM PIPE
{ trap '' TERM; read -r _ <&3; kill -TERM 0; command -p sleep 0.1; kill -TERM 0; } >/dev/null 2>&1 &
exec 3<&-
`;

const idle = new Set<KeptShell>();

/** Runs a line in an idle shell that has this environment, or else in a new one. It has no terminal. */
export function startInShell(line: string, env: Env, listeners: Listeners): Started {
  const key = JSON.stringify(env);
  const shell = [...idle].find((each) => each.key === key) ?? new KeptShell(key, env);
  return shell.run(line, listeners);
}

class KeptShell {
  readonly key: string;
  readonly #child: ChildProcess;
  #expiry: NodeJS.Timeout | undefined;
  #onGone: ((ending: Ending) => void) | undefined;

  constructor(key: string, env: Env) {
    this.key = key;
    // In a group of its own, so that one signal reaches both it and git.
    const child = spawn("/bin/sh", [], {
      cwd: "/",
      env,
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    this.#child = child;
    const gone = (ending: Ending): void => {
      this.#close();
      this.#onGone?.(ending);
    };
    child.on("error", ({ message }) => gone({ kind: "not-started", isMissing: false, reason: message }));
    child.on("exit", (_code, signal) => gone({ kind: "killed", signal: signal ?? "SIGTERM" }));
    for (const stream of child.stdio ?? [])
      (stream as Socket | null)?.on("error", () => this.#close()).unref();
    child.stdin?.write(BEGINNING);
  }

  run(line: string, { onOutput, onErrors }: Listeners): Started {
    const child = this.#child;
    idle.delete(this);
    clearTimeout(this.#expiry);
    child.ref();
    const { promise: ended, resolve } = Promise.withResolvers<Ending>();
    this.#onGone = resolve;
    let isKilled = false;

    // No file that git prints can hold the mark, since it is new.
    const mark = randomUUID();
    const { stdin, stdout: output, stderr: errors } = child;
    // With no descriptors left it has no streams, and an error follows.
    if (stdin && output && errors) {
      void Promise.all([readUntil(output, mark, onOutput), readUntil(errors, mark, onErrors)]).then(
        ([code]) => {
          if (isKilled) return;
          this.#rest();
          resolve(endingOf(code));
        },
      );
      const print = `printf ${mark}%0${CODE_DIGITS}d`;
      // In braces, a line that is cut short does not run at all.
      stdin.write(`{ ${line}; ${print} $?; ${print} 0 >&2; cd /; }\n`);
    }
    return {
      ended,
      kill: (signal) => {
        isKilled = true;
        this.#close();
        const isAlive = child.exitCode === null && child.signalCode === null;
        if (signal === "SIGKILL" && child.pid && isAlive) process.kill(-child.pid, signal);
      },
    };
  }

  #rest(): void {
    this.#child.unref();
    this.#expiry = setTimeout(() => this.#close(), IDLE_MS).unref();
    idle.add(this);
  }

  /** Breaks the lifeline, which ends the shell and what it runs. */
  #close(): void {
    idle.delete(this);
    for (const stream of this.#child.stdio ?? []) stream?.destroy();
  }
}

/** Passes on what comes before the mark, and gives the number that follows it. */
function readUntil(stream: Readable, mark: string, onData: (chunk: Buffer) => void): Promise<number> {
  const endLength = mark.length + CODE_DIGITS;
  let held: Buffer = Buffer.alloc(0);
  return new Promise((resolve) => {
    stream.on("data", function read(chunk: Buffer) {
      const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
      const found = bytes.indexOf(mark);
      const sure = found < 0 ? Math.max(0, bytes.length - mark.length) : found;
      held = bytes.subarray(sure);
      if (sure > 0) onData(bytes.subarray(0, sure));
      if (found < 0 || held.length < endLength) return;
      stream.off("data", read);
      resolve(Number(held.toString("latin1", mark.length, endLength)));
    });
  });
}

function endingOf(code: number): Ending {
  if (code === NOT_FOUND || code === NOT_STARTED)
    return { kind: "not-started", isMissing: code === NOT_FOUND, reason: "it could not be started" };
  // git itself exits with 129 on a wrong option.
  const [signal] = Object.entries(constants.signals).find(([, n]) => n > 1 && n === code - SIGNALLED) ?? [];
  return signal ? { kind: "killed", signal } : { kind: "exited", code };
}
