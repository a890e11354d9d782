import { existsSync } from "node:fs";
import { adviceFlags, UsageError, warn } from "@nightloom/cli";
import { readSettings } from "@nightloom/cli/installation";
import { type Config, suggest } from "@nightloom/config";
import { KNOWN_NAMES } from "@nightloom/dispatch";

/** What every command is given. */
export type Globals = { config?: string; json?: boolean; repo?: string };

/** `flags` are what a command that is printed as advice needs at its end to find the same settings. */
export type ConductorConfig = Config & { flags: string };

const NO_FILE =
  'There is no nightloom.yaml in this folder. Write one with "conductor init", or name one with --config.';

export function readConfig({ config: file }: Globals): ConductorConfig {
  return { ...readSettings(file, { names: KNOWN_NAMES }), flags: adviceFlags() };
}

/** For a command that only reads. In the wrong folder, a night's work would look like none. */
export function readConfigOrWarn(globals: Globals): ConductorConfig {
  const config = readConfig(globals);
  if (!existsSync(config.file)) warn(NO_FILE);
  return config;
}

/** For a command that works on a repository. */
export function readConfigWithRepos(globals: Globals): ConductorConfig {
  const config = readConfig(globals);
  const { repos, file } = config;
  if (repos.length > 0) return config;
  throw new UsageError(
    existsSync(file) ? `${file}: no repository is listed; add one under repos, such as "- url: ."` : NO_FILE,
  );
}

/** The repository that `--repo` names, or the only one `among` them. */
export function chooseRepo<R extends { name: string }>(
  repos: R[],
  name: string | undefined,
  among: R[] = repos,
): R {
  const names = repos.map((repo) => repo.name);
  const repo = name
    ? repos.find((each) => each.name.toLowerCase() === name.toLowerCase())
    : among.length === 1 && among[0];
  if (repo) return repo;
  throw new UsageError(
    name
      ? `No repository is called "${name}"; ${suggest(name, names)}`
      : `Say which repository with --repo: ${names.join(", ")}.`,
  );
}
