import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Socket } from "node:net";
import { GUARDED } from "./guard.ts";
import { readLines } from "./read-lines.ts";
import { type Limits, passedLimit, watchUsage } from "./usage.ts";

/** A program to start. */
export type Launch = { argv: string[]; cwd: string; env: Record<string, string> };

/** When to stop a program, and who hears what it prints. */
export type Watch = {
  /** An open file to read as standard input. */
  stdin?: number | undefined;
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** How long it may neither print nor keep a processor busy. */
  silenceMs?: number | undefined;
  limits?: Limits | undefined;
  isWaiting?: (() => boolean) | undefined;
  onLine: (line: string, stream: "stdout" | "stderr") => void;
};

export type Exit =
  | { kind: "exited"; code: number; passedLimit?: keyof Limits }
  | { kind: "stopped"; why: "silent" | "deadline" | "aborted" };

/** What becomes of the children of a program that exits: `contained` says that a sandbox ends them. */
export type Children = "sweep" | "contained" | "keep";

// How long to wait for the end of output that something still holds open.
const DRAIN_MS = { sweep: 2000, contained: 2000, keep: 300 };
const SLICE_MS = 5000;
const DRAIN_SLICE_MS = 50;
const KILLED = 137;
/** An idle agent's timers take less of a processor than this, and a test that runs takes more. */
const BUSY_SHARE = 0.05;

/** Runs a program so that neither it nor its children outlive this call, or this process. */
export async function supervise(
  launch: Launch,
  watch: Watch,
  mark: string,
  children: Children,
): Promise<Exit> {
  if (watch.signal?.aborted) return { kind: "stopped", why: "aborted" };
  const ownMark = `${mark}_${randomBytes(6).toString("hex")}`;
  const child = spawn("/bin/sh", ["-c", GUARDED, "sh", ownMark, ...launch.argv], {
    cwd: launch.cwd,
    env: launch.env,
    detached: true,
    stdio: [watch.stdin ?? "ignore", "pipe", "pipe", "pipe"],
  });
  await once(child, "spawn");
  const [stdout, stderr, lifeline] = child.stdio.slice(1) as [Socket, Socket, Socket];

  const ended = Promise.withResolvers<Exit>();
  const settled = Promise.withResolvers<void>();
  const guardGone = readLines(lifeline, (line) => {
    if (line === "settled") settled.resolve();
    else ended.resolve({ kind: "exited", code: Number(line.slice("exit ".length)) });
  });
  child.once("exit", (_code, signal) => signal && ended.resolve({ kind: "exited", code: KILLED }));

  let { onLine } = watch;
  const drained = Promise.all([
    readLines(stdout, (line) => onLine(line, "stdout")),
    readLines(stderr, (line) => onLine(line, "stderr")),
  ]);
  const disarm = armLimits(watch, child.pid ?? 0, [stdout, stderr], ended.resolve);

  const exit = await ended.promise;
  disarm();
  const order = exit.kind === "stopped" || exit.passedLimit ? "sweep" : children;
  lifeline.write(`${order}\n`);
  await Promise.race([settled.promise, guardGone]);
  await atMost(DRAIN_MS[order], drained);
  lifeline.end();

  if (order === "keep") {
    // A service must be able to go on printing, without keeping this process alive.
    onLine = () => {};
    for (const handle of [child, stdout, stderr, lifeline]) handle.unref();
  } else {
    await guardGone;
    stdout.destroy();
    stderr.destroy();
    await drained;
  }
  return exit;
}

function armLimits(watch: Watch, pid: number, outputs: Socket[], end: (exit: Exit) => void) {
  const stop = (why: "silent" | "deadline" | "aborted") => end({ kind: "stopped", why });
  const deadline = countDown(watch.timeoutMs, () => stop("deadline"));
  const cpuMs = { total: 0, sinceHeard: 0 };
  const heard = (): void => {
    cpuMs.sinceHeard = 0;
    silence.restart();
  };
  const silence = countDown(watch.silenceMs, () => {
    const isBusy = cpuMs.sinceHeard > (watch.silenceMs ?? 0) * BUSY_SHARE;
    return isBusy || watch.isWaiting?.() ? heard() : stop("silent");
  });
  const unwatch = watchUsage(pid, (usage) => {
    cpuMs.sinceHeard += Math.max(usage.cpuMs - cpuMs.total, 0);
    cpuMs.total = usage.cpuMs;
    const passed = watch.limits && passedLimit(usage, watch.limits);
    if (passed) end({ kind: "exited", code: KILLED, passedLimit: passed });
  });
  const abort = () => stop("aborted");
  for (const output of outputs) output.on("data", heard);
  watch.signal?.addEventListener("abort", abort);
  if (watch.signal?.aborted) abort();

  return () => {
    for (const output of outputs) output.off("data", heard);
    watch.signal?.removeEventListener("abort", abort);
    unwatch();
    deadline.cancel();
    silence.cancel();
  };
}

/** A timer that counts in slices, so that a machine's sleep, however long, takes only one of them. */
function countDown(limit: number | undefined, action: () => void, sliceMs = SLICE_MS) {
  const ms = limit ?? Number.POSITIVE_INFINITY;
  let timer: NodeJS.Timeout | undefined;
  const wait = (left: number): void => {
    clearTimeout(timer);
    const next = left > sliceMs ? () => wait(left - sliceMs) : action;
    timer = setTimeout(next, Math.max(0, Math.min(left, sliceMs)));
  };
  wait(ms);
  return { restart: (): void => wait(ms), cancel: (): void => clearTimeout(timer) };
}

/** Waits in slices, so that a stall of this process does not use up the time for reading what is in the pipes. */
async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  const late = Promise.withResolvers<void>();
  const timer = countDown(ms, late.resolve, DRAIN_SLICE_MS);
  await Promise.race([work, late.promise]);
  timer.cancel();
}
