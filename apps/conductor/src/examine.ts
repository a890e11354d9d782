// Collects each package's diagnosis of its own part. A part that fails hides only what cannot be tried without it.
import { dirname, join } from "node:path";
import { messageOf } from "@nightloom/cli";
import { readPoolToAdopt } from "@nightloom/cli/installation";
import type { Config, RepoConfig } from "@nightloom/config";
import { diagnoseBase, QUEUE_LABEL, withScratchMirror } from "@nightloom/dispatch";
import type { Forge } from "@nightloom/forge";
import type { Diagnosis } from "@nightloom/format";
import { resolveProviders } from "@nightloom/gateway";
import { diagnosePool } from "@nightloom/refresher";
import { diagnoseStore } from "@nightloom/store";
import { diagnoseTracer } from "@nightloom/tracer";
import { diagnoseWorker } from "@nightloom/worker";
import { requireSameForge } from "./forge-marks.ts";
import { forgeOf, settingsOf } from "./open-repos.ts";
import { chooseRepo, type Globals, readConfig, requireRepos } from "./open-site.ts";
import { secretsOf } from "./secrets.ts";

/** A diagnosis of the installation, or of one repository. */
export type Finding = Diagnosis & { repo?: string };

type Watcher = { signal: AbortSignal; onCommand(command: string): void };

/** Gives the quick findings first, and then the trial of each repository's commands. */
export async function* examine(options: Globals, watcher: Watcher): AsyncGenerator<Finding> {
  let config: Config;
  try {
    config = readConfig(options);
    requireRepos(config);
  } catch (error) {
    yield failure("configuration", error);
    return;
  }
  const { env } = process;
  const repos = options.repo ? [chooseRepo({ config, repos: config.repos }, options.repo)] : config.repos;

  yield { name: "configuration", status: "ok", detail: config.file };
  // A database that cannot be read is the next finding.
  const fleetPool = await readPoolToAdopt(config).catch(() => undefined);
  yield* await attempt("pool", () => diagnosePool({ config, env }, fleetPool));
  yield* await attempt("database", () => diagnoseStore(config));
  const file = join(config.stateDir, "trace.db");
  yield* await attempt("traces", () => diagnoseTracer({ file, notify: config.notify, env }));

  const trials = [];
  for (const repo of repos) {
    const { found, forge } = await examineRepo(config, repo);
    yield* found.map((diagnosis) => ({ repo: repo.name, ...diagnosis }));
    trials.push({ repo, forge });
  }
  for (const { repo, forge } of trials) {
    const found = await attempt("setup and checks", () => tryBase(config, repo, forge, watcher));
    yield* found.map((diagnosis) => ({ repo: repo.name, ...diagnosis }));
  }
}

/** Gives the forge too, if the base can be fetched from it and worked on. */
async function examineRepo(config: Config, repo: RepoConfig) {
  let forge: Forge | undefined;
  const ofForge = await attempt("forge", async () => {
    await requireSameForge(config, repo);
    forge = await forgeOf(repo, config);
    const found = await forge.diagnose(QUEUE_LABEL);
    // A repository whose issues are filed elsewhere needs no queue of its own.
    return found.filter(({ name }) => !repo.tracker || !["issues", "queue label"].includes(name));
  });
  const { agent, roleAgents, sandbox } = settingsOf(repo, config);
  const minFreeDisk = config.limits.freeDiskGb * 1e9;
  const ofWorker = await attempt("worker", () =>
    diagnoseWorker({
      agent,
      roleAgents,
      sandbox,
      hostEnv: process.env,
      folder: config.stateDir,
      minFreeDisk,
    }),
  );
  const found = [...ofForge, ...ofWorker];
  const isBarred = found.some(
    ({ name, status }) => status === "fail" && !["agent", "issues", "queue label"].includes(name),
  );
  return { found, forge: isBarred ? undefined : forge };
}

async function tryBase(
  config: Config,
  repo: RepoConfig,
  forge: Forge | undefined,
  watcher: Watcher,
): Promise<Diagnosis[]> {
  if (!forge || watcher.signal.aborted)
    return [{ name: "setup and checks", status: "warn", detail: "not tried, because of a failure above" }];
  const { env } = process;
  const branch = await forge.defaultBranch();
  return withScratchMirror(config.stateDir, forge, (mirror, folder) =>
    diagnoseBase({
      ...watcher,
      mirror,
      forge,
      branch,
      folder: join(folder, "copy"),
      settings: settingsOf(repo, config),
      limits: config.limits,
      env,
      hostFolder: dirname(config.file),
      stateDir: config.stateDir,
      repo: repo.name,
      secrets: secretsOf({ config, providers: resolveProviders(config.providers, env) }),
    }),
  );
}

function attempt(name: string, diagnose: () => Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  return diagnose().catch((error: unknown) => [failure(name, error)]);
}

/** Our errors say what to do in their message. */
function failure(name: string, error: unknown): Diagnosis {
  return { name, status: "fail", detail: messageOf(error) };
}
