import { existsSync } from "node:fs";
import { UsageError, warn } from "@nightloom/cli";
import {
  type Installation,
  type InstallationOptions,
  openInstallation,
  providerMistakes,
} from "@nightloom/cli/installation";
import { type Config, loadConfig, type Mistake, suggest } from "@nightloom/config";
import { defineChains, type Models, type Site, STEP_KINDS } from "@nightloom/dispatch";
import { listModels } from "@nightloom/gateway";
import { splitModel } from "@nightloom/pool-core";
import { createServerProbe } from "@nightloom/tiering";
import { quote } from "shell-quote";
import { followedSettings } from "./followed-settings.ts";
import { markForges, requireSameForge } from "./forge-marks.ts";
import { openRepos } from "./open-repos.ts";

/** What every command is given. */
export type Globals = { config?: string; json?: boolean; repo?: string };

export type OpenSite = Site & Installation & AsyncDisposable;

const check = (config: Config): Mistake[] => [...providerMistakes(config), ...chainMistakes(config)];

export function readConfig({ config: file }: Globals): Config {
  return loadConfig({
    file,
    cwd: process.cwd(),
    env: process.env,
    check,
  });
}

/** For a command that only reads. In the wrong folder, a night's work would look like none. */
export function readConfigOrWarn(globals: Globals): Config {
  const config = readConfig(globals);
  if (!existsSync(config.file)) warn(NO_FILE);
  return config;
}

/** What a command that is printed as advice needs at its end to find the same settings. */
export function flagsOf({ config }: Globals): string | undefined {
  return config && ` --config ${quote([config])}`;
}

function chainMistakes({ chains, repos }: Config): Mistake[] {
  const steps = Object.entries(chains).flatMap(([name, chain]) =>
    chain.steps.flatMap(({ step }, at) =>
      STEP_KINDS.includes(step)
        ? []
        : {
            path: ["chains", name, "steps", at],
            message: `no step is called "${step}"; ${suggest(step, STEP_KINDS)}`,
          },
    ),
  );
  if (steps.length > 0) return steps;
  const known = [...defineChains(chains).keys()];
  return repos.flatMap(({ chain }, at) =>
    known.includes(chain.toLowerCase())
      ? []
      : { path: ["repos", at, "chain"], message: `no chain is called "${chain}"; ${suggest(chain, known)}` },
  );
}

/** Opens all that deciding needs. Bad input is thrown before anything is written. */
export async function openSite(
  config: Config,
  options: Pick<InstallationOptions, "readOnly" | "onEvent" | "onAway"> = {},
): Promise<OpenSite> {
  for (const repo of config.repos) await requireSameForge(config, repo);
  const repos = await openRepos(config);
  const installation = await openInstallation({ config, check, ...options });
  if (!options.readOnly) markForges(config);
  const needsPool = config.repos.some(({ agent }) => !("login" in agent && agent.login === "own"));
  if (needsPool && installation.pool().length === 0) {
    const fault = existsSync(config.pool) ? "has no slot" : "does not exist";
    warn(
      `${config.pool} ${fault}, so there is no model. List them there, or set a key and run "pool refresh".`,
    );
  }
  const { gateway, pool } = installation;
  return {
    ...installation,
    ...followedSettings(installation, repos),
    stateDir: config.stateDir,
    models: { gateway, pool, tiers: config.tiers, isServed: localServers(installation) },
    [Symbol.asyncDispose]: installation.close,
  };
}

function localServers({ providers }: Installation): Models["isServed"] {
  const serves = createServerProbe({
    async list(name, signal) {
      const provider = providers.get(name);
      const listing = provider && (await listModels(provider, { timeoutMs: 3000, signal }));
      if (listing?.kind !== "listed") throw new Error(listing?.detail);
      return listing.models.map(({ id }) => id);
    },
    onFailure: (name) => warn(`${name} did not say which models it serves, so all of its slots stay in use.`),
  });
  return async (model) => {
    const { provider, id } = splitModel(model);
    return !providers.get(provider.toLowerCase())?.local || serves(provider.toLowerCase(), id);
  };
}

const NO_FILE =
  'There is no nightloom.yaml in this folder. Write one with "conductor init", or name one with --config.';

export function requireRepos({ repos, file }: Config): void {
  if (repos.length > 0) return;
  throw new UsageError(
    existsSync(file) ? `${file}: no repository is listed; add one under repos, such as "- url: ."` : NO_FILE,
  );
}

/** The repository that `--repo` names, or the only one. */
export function chooseRepo<R extends { name: string }>(
  site: { config: Config; repos: R[] },
  name: string | undefined,
  among: R[] = site.repos,
): R {
  requireRepos(site.config);
  const names = site.repos.map((repo) => repo.name);
  const repo = name
    ? site.repos.find((each) => each.name.toLowerCase() === name.toLowerCase())
    : among.length === 1 && among[0];
  if (repo) return repo;
  throw new UsageError(
    name
      ? `No repository is called "${name}"; ${suggest(name, names)}`
      : `Say which repository with --repo: ${names.join(", ")}.`,
  );
}
