// The sandbox on Linux.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { findProgram, isFile } from "../process/paths.ts";
import { howToAllow, howToInstall, readMachine } from "./advice.ts";
import type { Backend, Confinement, Found } from "./backend.ts";
import type { View } from "./files/view.ts";
import { openRelay } from "./network/relay.ts";

const CONFINEMENT = [
  ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
  ...["--cap-drop", "ALL", "--die-with-parent", "--new-session"],
];
const KERNEL_FOLDERS = ["--dev", "/dev", "--proc", "/proc"];

const trials = new Map<string, Promise<Found>>();

/** Finds bubblewrap and tries it, once a process. */
export async function findBubblewrap(path: string | undefined): Promise<Found> {
  const program = findProgram("bwrap", path);
  if (!program) {
    const remedy = howToInstall(readMachine());
    return { kind: "absent", reason: "bubblewrap (bwrap) is not on PATH", remedy };
  }
  const trial = trials.get(program) ?? tryOut(program);
  trials.set(program, trial);
  const result = await trial;
  if (result.kind === "absent") trials.delete(program);
  return result;
}

async function tryOut(program: string): Promise<Found> {
  const options = { env: {}, extendEnv: false, reject: false, stdin: "ignore" } as const;
  const args = [...CONFINEMENT, "--unshare-net", "--ro-bind", "/", "/", ...KERNEL_FOLDERS];
  const result = await execa(program, [...args, "/bin/sh", "-c", ":"], options);
  if (result.failed) {
    const why = result.stderr.trim() || `exit code ${result.exitCode}`;
    const remedy = howToAllow(readMachine());
    return { kind: "absent", reason: `bubblewrap does not work here (${why})`, remedy };
  }
  const backend: Backend = {
    name: "bubblewrap",
    endsChildren: true,
    canRemap: true,
    wrap: (what) => wrap(program, what),
  };
  return { kind: "works", backend };
}

async function wrap(program: string, { launch, view, folder, network, processes }: Confinement) {
  const mounts = mountArguments(view, folder);
  const relay =
    network && (await openRelay(join(folder, "sockets"), network.rules, network.proxy, launch.env));
  const argv = [
    ...DIE_FIRST,
    program,
    ...CONFINEMENT,
    ...KERNEL_FOLDERS,
    ...(relay ? ["--unshare-net", "--ro-bind", ...relay.mount] : []),
    ...mounts,
    ...["--chdir", launch.cwd, "--"],
    ...kernelLimits(processes),
    ...(relay?.argv ?? []),
    ...launch.argv,
  ];
  const env = { ...(relay ?? launch).env, TMPDIR: "/tmp" };
  // The command's own folder may exist only inside.
  return { launch: { ...launch, cwd: "/", argv, env }, close: () => relay?.close() };
}

/** The folders that bubblewrap makes are held in memory, so none of them stays writable. */
function mountArguments({ mounts, links }: View, folder: string): string[] {
  const inMemory = ["/dev", "/"];
  const binds = mounts.flatMap(({ path, access, source = path }, index) => {
    if (access === "read") return ["--ro-bind", source, path];
    if (access === "write") return ["--bind", source, path];
    if (access === "scratch") {
      const scratch = join(folder, String(index));
      mkdirSync(scratch);
      return ["--bind", scratch, path];
    }
    if (isFile(source)) return ["--dev-bind", "/dev/null", path];
    inMemory.push(path);
    return ["--tmpfs", path];
  });
  return [
    ...binds,
    ...links.flatMap(({ path, target }) => ["--symlink", target, path]),
    ...inMemory.flatMap((path) => ["--remount-ro", path]),
  ];
}

/** If the machine runs out of memory all the same, the kernel then ends a run before anything else. */
const DIE_FIRST = ["/bin/sh", "-c", '{ echo 1000 >/proc/$$/oom_score_adj; } 2>/dev/null; exec "$@"', "sh"];

const THREADS_PER_PROCESS = 4;
const LEAST_THREADS = 1024;

/** The watch on a command counts only twice a second. The kernel's own count stops what is faster. */
function kernelLimits(processes: number): string[] {
  const prlimit = findProgram("prlimit", "/usr/bin:/bin");
  if (!prlimit) return [];
  const present = /^Max processes +(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8"))?.[1];
  const wanted = Math.max(processes * THREADS_PER_PROCESS, LEAST_THREADS);
  return [prlimit, `--nproc=${Math.min(wanted, Number(present ?? wanted))}`, "--core=0", "--"];
}
