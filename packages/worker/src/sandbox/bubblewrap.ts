import { execa } from "execa";
import { findProgram, isFile } from "../process/paths.ts";
import type { Mount } from "./plan-mounts.ts";

/** Whether bubblewrap works here. */
export type Bubblewrap =
  { kind: "works"; program: string } | { kind: "absent"; reason: string; remedy: string };

const CONFINEMENT = [
  ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
  ...["--cap-drop", "ALL", "--die-with-parent", "--new-session"],
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
];

const working = new Map<string, Promise<Bubblewrap>>();

/** Finds bubblewrap and tries it, once a process. */
export async function findBubblewrap(path: string | undefined): Promise<Bubblewrap> {
  if (process.platform !== "linux") {
    const remedy = "run the conductor on Linux, in a virtual machine if need be";
    return { kind: "absent", reason: "the sandbox needs Linux", remedy };
  }
  const program = findProgram("bwrap", path);
  if (!program) {
    const remedy = "install it, as with `apt install bubblewrap`";
    return { kind: "absent", reason: "bubblewrap (bwrap) is not on PATH", remedy };
  }
  const trial = working.get(program) ?? tryOut(program);
  working.set(program, trial);
  const result = await trial;
  if (result.kind === "absent") working.delete(program);
  return result;
}

async function tryOut(program: string): Promise<Bubblewrap> {
  const options = { env: {}, extendEnv: false, reject: false, stdin: "ignore" } as const;
  const result = await execa(program, [...CONFINEMENT, "/bin/sh", "-c", ":"], options);
  if (!result.failed) return { kind: "works", program };
  return {
    kind: "absent",
    reason: `bubblewrap does not work here (${result.stderr.trim() || `exit code ${result.exitCode}`})`,
    remedy: "allow unprivileged user namespaces for bwrap, in AppArmor or in the container's settings",
  };
}

/** The start of a command line that runs what follows it in a sandbox. */
export function bubblewrapArgv(program: string, plan: Mount[], cwd: string, ownNetwork: boolean): string[] {
  const mounts = plan.flatMap(({ path, access }) => {
    if (access === "none") return isFile(path) ? ["--dev-bind", "/dev/null", path] : ["--tmpfs", path];
    return [access === "write" ? "--bind" : "--ro-bind", path, path];
  });
  return [program, ...CONFINEMENT, ...(ownNetwork ? ["--unshare-net"] : []), ...mounts, "--chdir", cwd, "--"];
}
