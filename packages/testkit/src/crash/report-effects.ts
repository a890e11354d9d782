// Preloaded into a real conductor. Before and after each thing that it does to the world, it tells the test on
// descriptor 3 and waits for the answer. So a test can strike at an exact moment, and the product has no hook.
import { ChildProcess, type ChildProcessWithoutNullStreams } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import type { Socket } from "node:net";
import { StatementSync } from "node:sqlite";
import { parse } from "shell-quote";
import type { Act, Clocks } from "./effects.ts";

const LINE = 3;
const answer = Buffer.alloc(256);
const clocks: Clocks = { wall: 0, steady: 0, sleeps: 0 };
const timers = new Map<unknown, () => void>();

function report(when: Act["when"], by: Act["by"], text: string): void {
  fs.writeSync(LINE, `${JSON.stringify({ when, by, text })}\n`);
  const length = fs.readSync(LINE, answer);
  if (length === 0) process.exit(1);
  const { sleeps } = clocks;
  Object.assign(clocks, JSON.parse(answer.toString("utf8", 0, length)));
  // Where timers run on through a sleep, as on macOS, they are all due on waking.
  if (clocks.sleeps > sleeps) for (const [timer] of timers) setImmediate(() => timers.get(timer)?.());
}

function around<T>(by: Act["by"], text: string, act: () => T): T {
  report("before", by, text);
  const result = act();
  report("after", by, text);
  return result;
}

function watchProcesses(): void {
  // `spawn`, `execFile` and `fork` all end in this method.
  type Start = (this: ChildProcess, options: { args: string[]; cwd?: string }) => unknown;
  const prototype = ChildProcess.prototype as unknown as { spawn: Start };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    if (options.args.join(" ") === "/bin/sh") {
      const result = spawn.call(this, options);
      watchKeptShell(this as ChildProcessWithoutNullStreams);
      return result;
    }
    const text = [...options.args, options.cwd].join(" ");
    report("before", "process", text);
    const result = spawn.call(this, options);
    report("during", "process", text);
    // A guarded command says on its lifeline that it has ended.
    const lifeline = this.stdio[3] as Socket | undefined;
    if (lifeline) {
      const push = lifeline.push.bind(lifeline);
      lifeline.push = (chunk) => {
        const exit = /exit \d+/.exec(String(chunk));
        if (exit) report("after", "process", `${text} ${exit[0]}`);
        return push(chunk);
      };
    } else this.once("exit", () => report("after", "process", text));
    return result;
  };
}

/** Most commands of git are lines for a shell that is kept. It prints a mark when one has ended. */
function watchKeptShell({ stdin, stdout }: ChildProcessWithoutNullStreams): void {
  const [write, push] = [stdin.write.bind(stdin), stdout.push.bind(stdout)];
  let running: { text: string; mark: string } | undefined;
  stdin.write = (line: string) => {
    const [, folder, words, mark] =
      /cd -P (.*?); then .*?\bcommand (git .*); else .*printf (\S+)%/s.exec(line) ?? [];
    if (!mark) return write(line);
    running = { text: parse(`${words} ${folder}`).join(" "), mark };
    report("before", "process", running.text);
    const result = write(line);
    report("during", "process", running.text);
    return result;
  };
  stdout.push = (chunk) => {
    if (running && String(chunk).includes(running.mark)) report("after", "process", running.text);
    return push(chunk);
  };
}

function watchFiles(): void {
  const { renameSync } = fs;
  fs.renameSync = (from, to) => around("file", String(to), () => renameSync(from, to));
}

function watchRequests(): void {
  const moments = { "undici:request:create": "before", "undici:request:headers": "after" } as const;
  for (const [channel, when] of Object.entries(moments)) {
    subscribe(channel, (message) => {
      const { method, path } = (message as { request: { method: string; path: string } }).request;
      if (method !== "GET") report(when, "request", `${method} ${path}`);
    });
  }
}

function watchStore(): void {
  let claiming = false;
  for (const method of ["run", "all"] as const) {
    const execute = StatementSync.prototype[method] as (...values: unknown[]) => unknown;
    Object.assign(StatementSync.prototype, {
      [method](this: StatementSync, ...values: unknown[]) {
        const act = () => execute.apply(this, values);
        claiming ||= this.sourceSQL.startsWith('insert into "runs"');
        if (!/^(update "runs"|begin immediate|commit)/.test(this.sourceSQL)) return act();
        const text = claiming ? "claim" : this.sourceSQL.slice(0, 15);
        claiming = false;
        return around("store", text, act);
      },
    });
  }
}

function bendClocks(): void {
  const wall = Date.now;
  const steady = performance.now.bind(performance);
  Date.now = () => wall() + clocks.wall;
  performance.now = () => steady() + clocks.steady;
  globalThis.Date = new Proxy(Date, {
    construct: (real, given, target) =>
      Reflect.construct(real, given.length > 0 ? given : [Date.now()], target),
  });

  const { setTimeout: set, clearTimeout: clear } = globalThis;
  Object.assign(globalThis, {
    setTimeout(action: (...values: unknown[]) => void, ms = 0, ...values: unknown[]) {
      const fire = (): void => {
        timers.delete(timer);
        action(...values);
      };
      const timer = set(fire, ms);
      if (ms >= 1000 && ms <= 24 * 3_600_000)
        timers.set(timer, () => {
          clear(timer);
          fire();
        });
      return timer;
    },
    clearTimeout(timer: NodeJS.Timeout) {
      timers.delete(timer);
      clear(timer);
    },
  });
}

watchProcesses();
watchFiles();
watchRequests();
watchStore();
bendClocks();
syncBuiltinESMExports();
report("before", "process", "conductor");
