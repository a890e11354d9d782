import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import type { Env } from "@nightloom/git";
import { isFile, isWithin, real } from "../process/paths.ts";
import type { Launch } from "../process/supervise.ts";
import { bubblewrapArgv, findBubblewrap } from "./bubblewrap.ts";
import { CERTIFICATES, pick } from "./environment.ts";
import { namedPrograms } from "./named-programs.ts";
import { openNetwork } from "./network.ts";
import { accessTo, type Mount, planMounts } from "./plan-mounts.ts";
import { programPaths, toolchainPaths } from "./toolchains.ts";

/** What confines `setup`, the agent and the checks. */
export type SandboxOptions = {
  mode: "auto" | "required" | "off";
  /** Files and folders to hide besides the user's home: at least the state folder. */
  hidden: string[];
  /** More paths to show, read-only unless they end in `:rw`. */
  mounts?: string[] | undefined;
  /** The only hosts that can be reached, besides the gateway. */
  network?: "open" | string[] | undefined;
};

/** The settings ask for a sandbox, or for something in it, that this machine cannot give. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
  readonly badInput = true;
  readonly problem: string;
  readonly remedy: string;

  constructor(problem: string, remedy: string) {
    super(`${problem}: ${remedy}`);
    this.problem = problem;
    this.remedy = remedy;
  }
}

/** What one command needs beyond what every command of the run gets. */
export type Needs = { mounts?: Mount[]; hosts?: string[] };

type Confined = {
  launch: Launch;
  /** Says how the sandbox may have caused a failure that printed this, and which setting mends it. */
  explain(output: string): string[];
  close(): void;
};

export type Sandbox = { confine(launch: Launch, needs: Needs): Promise<Confined> };

export type SandboxChoice =
  { kind: "off" } | { kind: "absent"; reason: string; remedy: string } | { kind: "works"; program: string };

/** Decides whether runs get a sandbox. Throws a `SandboxError` where they must not start. */
export async function chooseSandbox(options: SandboxOptions, host: Env): Promise<SandboxChoice> {
  const choice = options.mode === "off" ? { kind: "off" as const } : await findBubblewrap(host.PATH);
  const hasRules = Array.isArray(options.network);
  if (choice.kind === "off" && hasRules) {
    throw new SandboxError("network rules need the sandbox", "remove either `network` or `sandbox: off`");
  }
  if (choice.kind === "absent" && (options.mode === "required" || hasRules)) {
    const setting = hasRules ? "`network`" : "`sandbox: required`";
    throw new SandboxError(`${setting} needs the sandbox, but ${choice.reason}`, choice.remedy);
  }
  const missing = userMounts(options).find(({ path }) => !existsSync(path));
  if (missing)
    throw new SandboxError(`mounts: ${missing.path} does not exist`, "make it, or take it off the list");
  return choice;
}

export function userMounts({ mounts = [] }: SandboxOptions): Mount[] {
  return mounts.map((text) => ({
    path: text.replace(/:r[ow]$/, ""),
    access: text.endsWith(":rw") ? "write" : "read",
  }));
}

const SHARED_FOLDERS = ["/home", "/root", "/tmp", "/var/tmp", "/run"];
const PERSONAL_FOLDERS = [
  "HOME",
  "TMPDIR",
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "XDG_STATE_HOME",
  "XDG_CACHE_HOME",
  "XDG_RUNTIME_DIR",
];

/** The sandbox of one run, whose own `folder` is hidden but for the `own` mounts. */
export function createSandbox(
  program: string,
  options: SandboxOptions,
  host: Env,
  run: { folder: string; own: Mount[] },
): Sandbox {
  const secret = existing([...options.hidden, run.folder]);
  const personal = existing([
    ...SHARED_FOLDERS,
    ...Object.values(pick(host, PERSONAL_FOLDERS)),
    ...accountHome(),
  ]);
  const hide = [...personal, ...secret]
    .filter((path) => path !== "/")
    .map((path): Mount => ({ path, access: "none" }));
  const show = (paths: string[]): Mount[] =>
    [...new Set(paths)]
      .filter((path) => existsSync(path) && !secret.some((folder) => isWithin(real(path) ?? path, folder)))
      .map((path) => ({ path, access: "read" }));
  const settings = ["/etc/resolv.conf", ...Object.values(pick(host, CERTIFICATES))];
  const tools = show([
    ...toolchainPaths(host),
    ...programPaths(process.execPath),
    ...settings,
    ...existing(settings),
  ]);
  const asked = userMounts(options).flatMap(({ path, access }): Mount[] => [
    { path, access: "read" },
    { path: real(path) ?? path, access },
  ]);

  return {
    async confine(launch, { mounts = [], hosts = [] }) {
      const sockets = join(run.folder, "network");
      const network = Array.isArray(options.network)
        ? await openNetwork(sockets, [...options.network, ...hosts])
        : undefined;
      const named = show(namedPrograms(launch.argv).filter(isFile).flatMap(programPaths));
      const ways: Mount[] = network ? [{ path: sockets, access: "read" }] : [];
      const plan = planMounts([...tools, ...named, ...hide, ...asked, ...run.own, ...mounts, ...ways]);
      const outer = bubblewrapArgv(program, plan, launch.cwd, network !== undefined);
      return {
        launch: { ...launch, argv: [...outer, ...(network?.argv ?? []), ...launch.argv] },
        explain: (output) => [
          ...explainPaths(output, plan),
          ...[...(network?.refused ?? [])].map(
            (address) => `The sandbox refused ${address}; add it to \`network\` if it is needed.`,
          ),
        ],
        close: () => network?.close(),
      };
    },
  };
}

const existing = (paths: string[]): string[] => paths.flatMap((path) => real(path) ?? []);

function accountHome(): string[] {
  try {
    return [userInfo().homedir];
  } catch {
    // A container's user may have no entry in /etc/passwd, and so no home but HOME.
    return [];
  }
}

const MISSING = /no such file|not found|ENOENT|cannot (find|open)|can't open|nonexistent/i;
const READ_ONLY = /read-only file system|EROFS/i;

function explainPaths(output: string, plan: Mount[]): string[] {
  if (READ_ONLY.test(output)) {
    return [
      "The sandbox lets a command write only its working copy; add another path to `mounts` as PATH:rw.",
    ];
  }
  const mentioned = output
    .split("\n")
    .filter((line) => MISSING.test(line))
    .flatMap((line) => line.match(/(?<![\w.])\/[^\s'"`:,()]+/g) ?? []);
  const hidden = mentioned.find((path) => accessTo(path, plan) === "none" && existsSync(dirname(path)));
  return hidden ? [`The sandbox hides ${hidden}; add it or its folder to \`mounts\` if it is needed.`] : [];
}
