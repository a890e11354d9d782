import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Diagnosis } from "@nightloom/format";
import { type Env, GitError, isolatedEnv, runGit } from "@nightloom/git";
import { describeAgent } from "./agents/describe.ts";
import { locate } from "./agents/locate.ts";
import type { Agent } from "./agents/turn.ts";
import { chooseSandbox, SandboxError } from "./sandbox/choose.ts";
import { DEFAULTS, networkOf, type SandboxOptions } from "./sandbox/options.ts";

export type WorkerSettings = {
  agent: Agent;
  /** The agents of the roles that name their own. */
  roleAgents?: Record<string, Agent> | undefined;
  sandbox: SandboxOptions;
  hostEnv: Env;
  /** Where the working copies go. */
  folder: string;
  /** The bytes below which no run starts. */
  minFreeDisk?: number | undefined;
};

const GIGABYTE = 1e9;

/** The bytes that can still be written where a folder is, or will be. */
export async function freeDisk(folder: string): Promise<number> {
  if (!existsSync(folder)) return freeDisk(dirname(resolve(folder)));
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}

/** Checks git, the agent, the sandbox and the disk. Starts no agent, and is quick enough for every start. */
export function diagnoseWorker(settings: WorkerSettings): Promise<Diagnosis[]> {
  return Promise.all([checkGit, checkAgent, diagnoseSandbox, checkDisk].map((check) => check(settings)));
}

async function checkGit({ hostEnv }: WorkerSettings): Promise<Diagnosis> {
  const failure = { name: "git", status: "fail", remedy: "install git 2.38 or later" } as const;
  try {
    const detail = (await runGit(["version"], { cwd: "/", env: isolatedEnv(hostEnv) })).out.trim();
    const [major = 0, minor = 0] = detail.match(/\d+/g)?.map(Number) ?? [];
    // 2.38 brought merges that need no working copy.
    return major > 2 || minor >= 38 ? { name: "git", status: "ok", detail } : { ...failure, detail };
  } catch (error) {
    if (error instanceof GitError) return { ...failure, detail: "git is not on PATH, or does not start" };
    throw error;
  }
}

async function checkAgent({ agent, roleAgents = {}, hostEnv }: WorkerSettings): Promise<Diagnosis> {
  const ofRoles = Object.entries(roleAgents).map(([role, one]) => ({ prefix: `for the ${role}: `, one }));
  const all = [{ prefix: "", one: agent }, ...ofRoles];
  for (const { prefix, one } of all) {
    const found = locate(one, hostEnv, hostEnv.PATH);
    if (found.kind === "missing")
      return { name: "agent", status: "fail", detail: prefix + found.problem, remedy: found.remedy };
  }
  const detail = all.map(({ prefix, one }) => prefix + describeAgent(one)).join("; ");
  return { name: "agent", status: "ok", detail };
}

/** Whether runs can be confined on this machine, and what they then reach. */
export async function diagnoseSandbox({
  sandbox,
  hostEnv,
}: Pick<WorkerSettings, "sandbox" | "hostEnv">): Promise<Diagnosis> {
  const name = "sandbox";
  try {
    const choice = await chooseSandbox(sandbox, hostEnv);
    if (choice.kind === "absent")
      return { name, status: "warn", detail: choice.reason, remedy: choice.remedy };
    if (choice.kind === "off") {
      return {
        name,
        status: "warn",
        detail: "off: agents can do all that you can",
        remedy: "take `sandbox: off` out of nightloom.yaml",
      };
    }
    const network = networkOf(sandbox);
    if (network === "open") {
      const detail = `${choice.backend.name}, with an open network: agents can send your code anywhere`;
      return { name, status: "warn", detail, remedy: "list the hosts that runs need under `network`" };
    }
    const hosts = network.map((rule) => (rule === DEFAULTS ? "the package registries" : rule));
    const detail = `${choice.backend.name}; runs reach only ${["the gateway", ...hosts].join(", ")}`;
    return { name, status: "ok", detail };
  } catch (error) {
    if (error instanceof SandboxError)
      return { name, status: "fail", detail: error.problem, remedy: error.remedy };
    throw error;
  }
}

async function checkDisk({ folder, minFreeDisk = GIGABYTE }: WorkerSettings): Promise<Diagnosis> {
  const free = await freeDisk(folder);
  const detail = `${(free / GIGABYTE).toFixed(1)} GB free for ${folder}`;
  if (free >= minFreeDisk) return { name: "disk", status: "ok", detail };
  return {
    name: "disk",
    status: "fail",
    detail,
    remedy: "free some space, or move stateDir to a larger disk",
  };
}
