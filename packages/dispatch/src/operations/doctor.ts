// Collects each package's diagnosis of its own part. A part that fails hides only what cannot be tried without it.
import { join } from "node:path";
import type { Forge } from "@nightloom/forge";
import { type Diagnosis, messageOf } from "@nightloom/format";
import { diagnoseStore } from "@nightloom/store";
import { diagnoseTracer } from "@nightloom/tracer";
import { diagnoseWorker } from "@nightloom/worker";
import { QUEUE_LABEL } from "../labels.ts";
import type { Limits, Machine, Repo, Site } from "../site.ts";
import { diagnoseBase } from "./diagnose-base.ts";
import { Refused } from "./records.ts";
import { withScratchMirror } from "./scratch-mirror.ts";

/** A diagnosis of the installation, or of one repository. */
export type RepoDiagnosis = Diagnosis & { repo?: string };

type ExaminedRepo = Pick<Repo, "name" | "settings"> & {
  /** False when its issues are filed elsewhere, so that it needs no queue of its own. */
  keepsIssues: boolean;
  openForge(): Promise<Forge>;
};

/** An installation of which nothing is open yet, since any part may fail to open. */
type Examined = Pick<Machine, "env" | "hostFolder" | "stateDir"> & {
  database?: string | undefined;
  limits: Limits;
  notify: Parameters<typeof diagnoseTracer>[0]["notify"];
  repos: ExaminedRepo[];
  secrets(): string[];
  diagnosePool(): Promise<Diagnosis[]>;
  signal: AbortSignal;
  onCommand(command: string): void;
};

const OF_THE_QUEUE = ["issues", "queue label"];

/** Gives the quick findings first, and then the trial of each repository's commands. */
export async function* examine(examined: Examined): AsyncGenerator<RepoDiagnosis> {
  const { stateDir, database, notify, env } = examined;
  yield* await attempt("pool", examined.diagnosePool);
  yield* await attempt("database", () => diagnoseStore({ stateDir, database }));
  yield* await attempt("traces", () => diagnoseTracer({ file: join(stateDir, "trace.db"), notify, env }));

  const trials = [];
  for (const repo of examined.repos) {
    const { found, forge } = await examineRepo(examined, repo);
    yield* found.map((diagnosis) => ({ repo: repo.name, ...diagnosis }));
    trials.push({ repo, forge });
  }
  for (const { repo, forge } of trials) {
    const found = await attempt("setup and checks", () => tryBase(examined, repo, forge));
    yield* found.map((diagnosis) => ({ repo: repo.name, ...diagnosis }));
  }
}

/** With no git, no agent, or no sandbox where one is required, every run would only break. */
export async function requireWorkers({ repos, stateDir }: Site, hostEnv: Machine["env"]): Promise<void> {
  for (const { name, settings } of repos) {
    const diagnoses = await diagnoseWorker({ ...settings, hostEnv, folder: stateDir, minFreeDisk: 0 });
    const fault = diagnoses.find(({ status }) => status === "fail");
    if (fault) throw new Refused(`${name}: ${[fault.detail, fault.remedy].filter(Boolean).join("; ")}`);
  }
}

/** Gives the forge too, if the base can be fetched from it and worked on. */
async function examineRepo({ env, stateDir, limits }: Examined, repo: ExaminedRepo) {
  let forge: Forge | undefined;
  const ofForge = await attempt("forge", async () => {
    forge = await repo.openForge();
    const found = await forge.diagnose(QUEUE_LABEL);
    return found.filter(({ name }) => repo.keepsIssues || !OF_THE_QUEUE.includes(name));
  });
  const minFreeDisk = limits.freeDiskGb * 1e9;
  const ofWorker = await attempt("worker", () =>
    diagnoseWorker({ ...repo.settings, hostEnv: env, folder: stateDir, minFreeDisk }),
  );
  const found = [...ofForge, ...ofWorker];
  const isBarred = found.some(
    ({ name, status }) => status === "fail" && name !== "agent" && !OF_THE_QUEUE.includes(name),
  );
  return { found, forge: isBarred ? undefined : forge };
}

async function tryBase(
  examined: Examined,
  { name, settings }: ExaminedRepo,
  forge: Forge | undefined,
): Promise<Diagnosis[]> {
  if (!forge || examined.signal.aborted)
    return [{ name: "setup and checks", status: "warn", detail: "not tried, because of a failure above" }];
  const trial = { ...examined, secrets: examined.secrets(), repo: name, settings, forge };
  const branch = await forge.defaultBranch();
  return withScratchMirror(examined.stateDir, forge, (mirror, folder) =>
    diagnoseBase({ ...trial, mirror, branch, folder: join(folder, "copy") }),
  );
}

/** Our errors say what to do in their message. */
function attempt(name: string, diagnose: () => Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  return diagnose().catch((error: unknown) => [{ name, status: "fail", detail: messageOf(error) }]);
}
