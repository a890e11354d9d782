import { type ChildProcess, fork, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { join } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { ROOT } from "./peers.ts";
import { scratchFolder, scrubbedEnv } from "./scratch.ts";

const APPS = { pool: "refresh", conductor: "conductor", council: "council-runner" };
/** Node or the launcher reads these only at the start of a process. */
const READ_AT_START = /^(NODE_.*|SSL_.*|TZ|LANG|LC_.*|.*_proxy)$/i;

const idle = new Set<ChildProcess>();

type Bin = keyof typeof APPS;
type BinOptions = { cwd: string; env?: Record<string, string>; input?: string };

/** The output is without its last line feed. A command that a signal ended has no exit code. */
type Result = { stdout: string; stderr: string; exitCode: number | undefined; signal: string | undefined };

/** A command under way. */
export type RunningBin = Promise<Result> & {
  pid: number | undefined;
  stdout: Readable;
  stderr: Readable;
  kill(signal?: NodeJS.Signals): void;
};

/** The launcher of a built bin. */
export function binPath(name: Bin): string {
  return join(ROOT, "apps", APPS[name], "bin", `${name}.js`);
}

/**
 * Starts a built bin in a scrubbed environment. Await it for its result; a failure does not throw.
 * In tests it runs in a process that an earlier command has finished with, where it can: see `kept-node.js`.
 */
export function runBin(name: Bin, args: string[], { cwd, env: given = {}, input }: BinOptions): RunningBin {
  const [bin, mark] = [binPath(name), randomUUID()];
  const env = scrubbedEnv(given.HOME ?? scratchFolder(), given);
  if (
    !process.env.VITEST ||
    input !== undefined ||
    Object.keys(given).some((key) => READ_AT_START.test(key))
  ) {
    const child = spawn(process.execPath, [bin, ...args], { cwd, env });
    child.stdin.on("error", () => child.stdin.destroy()).end(input);
    return follow(child, mark);
  }

  const child = [...idle].at(-1) ?? startKeptNode();
  const handles = [child, child.stdout as Socket, child.stderr as Socket];
  idle.delete(child);
  for (const handle of handles) handle.ref();
  child.send({ bin, main: join(bin, "../../dist/main.js"), args, cwd, env, mark });
  return follow(child, mark, () => {
    for (const handle of handles) handle.unref();
    idle.add(child);
  });
}

function startKeptNode(): ChildProcess {
  const child = fork(join(import.meta.dirname, "kept-node.js"), {
    cwd: "/",
    env: scrubbedEnv("/"),
    execArgv: ["--min-semi-space-size=32"],
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  child.channel?.unref();
  return child.once("exit", () => idle.delete(child));
}

/** Follows a command until its process ends, or until both of its streams end in the mark and an exit code. */
function follow(child: ChildProcess, mark: string, onFree?: () => void): RunningBin {
  const { promise, resolve } = Promise.withResolvers<Result>();
  const streams = { stdout: new PassThrough(), stderr: new PassThrough() };
  const texts = { stdout: "", stderr: "" };
  const shown = (text: string): string => (text.split(mark)[0] ?? "").replace(/\n$/, "");
  let [isOver, wasSignalled] = [false, false];

  function end(code: number | null, signal: string | null): void {
    isOver = true;
    for (const stream of Object.values(streams)) stream.end();
    const printed = { stdout: shown(texts.stdout), stderr: shown(texts.stderr) };
    resolve({ ...printed, exitCode: code ?? undefined, signal: signal ?? undefined });
  }
  child.once("close", end);
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.removeAllListeners("data");
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      texts[name] += text;
      if (!isOver) streams[name].write(text.split(mark)[0]);
      const codes = Object.values(texts).map((all) => new RegExp(`${mark}(\\d+)\n`).exec(all)?.[1]);
      if (isOver || codes.includes(undefined)) return;
      child.off("close", end);
      // A signal that is still on its way would hit the next command.
      if (wasSignalled) child.kill("SIGKILL");
      else onFree?.();
      end(Number(codes[0]), null);
    });
  }
  return Object.assign(promise, streams, {
    pid: child.pid,
    kill(signal?: NodeJS.Signals): void {
      if (!isOver) wasSignalled = child.kill(signal);
    },
  });
}
