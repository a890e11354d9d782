// What a command and all its children use of the machine. One look at the process table serves every command.
import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";

export type Limits = { processes: number; bytes: number };

/** `cpuMs` is the processor time of those that are alive, and of the children that they have waited for. */
export type Usage = Limits & { cpuMs: number; pids: number[] };

type Process = { pid: number; parent: number; bytes: number; cpuMs: number };

const INTERVAL_MS = 500;
const watchers = new Set<(table: Map<number, Process[]>) => void>();
/** Processes that began before this one. None can be its descendant, so they are read only once. */
let older = new Set<number>();
let lookedAt = 0;
let timer: NodeJS.Timeout | undefined;

/** Reports the usage of a process and its descendants twice a second, until the result is called. */
export function watchUsage(pid: number, onUsage: (usage: Usage) => void): () => void {
  const watcher = (children: Map<number, Process[]>): void => onUsage(usageBelow(pid, children));
  watchers.add(watcher);
  timer ??= setTimeout(look, INTERVAL_MS);
  return () => {
    watchers.delete(watcher);
    if (watchers.size > 0) return;
    clearTimeout(timer);
    timer = undefined;
  };
}

async function look(): Promise<void> {
  const table = process.platform === "linux" ? readProc() : await readPs();
  const children = Map.groupBy(table, ({ parent }) => parent);
  for (const watcher of watchers) watcher(children);
  timer?.refresh();
}

function usageBelow(pid: number, children: Map<number, Process[]>): Usage {
  const found = new Set(children.get(pid));
  for (const one of found) for (const child of children.get(one.pid) ?? []) found.add(child);
  const all = [...found];
  return {
    processes: all.length,
    bytes: all.reduce((sum, { bytes }) => sum + bytes, 0),
    cpuMs: all.reduce((sum, { cpuMs }) => sum + cpuMs, 0),
    pids: all.map((one) => one.pid),
  };
}

/** The limit that a command has passed, if any. */
export function passedLimit(usage: Usage, limits: Limits): keyof Limits | undefined {
  if (usage.processes > limits.processes) return "processes";
  if (usage.bytes <= limits.bytes) return undefined;
  if (process.platform !== "linux") return "bytes";
  // The quick count has shared and mapped pages once for each process. The exact one is slow.
  const exact = usage.pids.map((pid) => {
    const sizes = readOfProcess(pid, "smaps_rollup").matchAll(/^(?:Pss_Anon|Pss_Shmem|SwapPss): +(\d+)/gm);
    return [...sizes].reduce((sum, [, kilobytes]) => sum + Number(kilobytes) * 1024, 0);
  });
  return exact.reduce((sum, bytes) => sum + bytes, 0) > limits.bytes ? "bytes" : undefined;
}

const MS_PER_TICK = 10;
const START_TIME = 22;
let pageSize: number | undefined;

function readProc(): Process[] {
  pageSize ??= Number(/KernelPageSize: +(\d+)/.exec(readOfProcess(process.pid, "smaps"))?.[1] ?? 4) * 1024;
  const bytesPerPage = pageSize;
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  const ourStart = readStat(process.pid)(START_TIME);
  // After a long gap, one of their ids may have gone to another process.
  const isRecent = performance.now() - lookedAt < 4 * INTERVAL_MS;
  lookedAt = performance.now();
  older = new Set(pids.filter((pid) => isRecent && older.has(pid)));
  const others = pids.filter((pid) => !older.has(pid));
  return others.map((pid) => {
    const field = readStat(pid);
    if (field(START_TIME) < ourStart) older.add(pid);
    const ticks = field(14) + field(15) + field(16) + field(17);
    return { pid, parent: field(4), bytes: field(24) * bytesPerPage, cpuMs: ticks * MS_PER_TICK };
  });
}

/** Gives a process's fields, numbered as in proc(5). The second is a name, which may hold anything. */
function readStat(pid: number): (number: number) => number {
  const text = readOfProcess(pid, "stat");
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return (number) => Number(fields[number - 3] ?? 0);
}

/** Empty for a process that has just ended, or that is not ours to look at. */
function readOfProcess(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

/** The process table on macOS. */
export async function readPs(): Promise<Process[]> {
  const { stdout = "" } = await execa("/bin/ps", ["-A", "-o", "pid=,ppid=,rss=,time="], { reject: false });
  return stdout.split("\n").map((line) => {
    const [pid, parent, kilobytes, time = ""] = line.trim().split(/\s+/);
    const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
    return {
      pid: Number(pid),
      parent: Number(parent),
      bytes: Number(kilobytes) * 1024,
      cpuMs: seconds * 1000,
    };
  });
}
