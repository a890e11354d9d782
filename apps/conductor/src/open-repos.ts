import { dirname, join } from "node:path";
import { UsageError } from "@nightloom/cli";
import type { Config, RepoConfig } from "@nightloom/config";
import type { IssueHome, Repo, RepoSettings } from "@nightloom/dispatch";
import { type Forge, openForge } from "@nightloom/forge";
import { localForgeFolder } from "./local-forge-folder.ts";
import { privateHalfOf } from "./secrets.ts";

const HOSTED_CI_GRACE_SECONDS = 120;

/** Gives each configured repository its forge, its tracker and the settings that dispatch needs. */
export async function openRepos(config: Config): Promise<Repo[]> {
  const forges = new Map(
    await Promise.all(config.repos.map(async (repo) => [repo, await forgeOf(repo, config)] as const)),
  );
  const trackers = new Map<RepoConfig, IssueHome>();
  return [...forges].map(([repo, forge]) => {
    const owner = trackerOf(repo, config.repos);
    // Where several repositories name one folder of issues, none is the obvious home of an unlabelled issue.
    const shared = config.repos.some(
      (other) => other !== owner && !other.tracker && trackerOf(other, config.repos) === owner,
    );
    const tracker = trackers.get(owner) ?? {
      name: owner.name,
      forge: forges.get(owner) ?? forge,
      unlabelled: shared ? undefined : owner.name,
    };
    trackers.set(owner, tracker);
    return { name: repo.name, forge, tracker, settings: settingsOf(repo, config) };
  });
}

function trackerOf(repo: RepoConfig, repos: RepoConfig[]): RepoConfig {
  const named = repos.find(({ name }) => name === repo.tracker) ?? repo;
  return (
    repos.find((other) => !other.tracker && other.issues !== undefined && other.issues === named.issues) ??
    named
  );
}

export async function forgeOf(repo: RepoConfig, config: Config): Promise<Forge> {
  const { url, base, forge: kind } = repo;
  if (kind === "local") {
    return openForge({
      kind,
      url,
      base,
      issues: repo.tracker ? undefined : repo.issues,
      stateDir: await localForgeFolder(repo, config),
    });
  }
  const hosted = { url, base, apiUrl: repo.apiUrl };
  if (repo.app) {
    const { privateKeyEnv, ...app } = repo.app;
    const privateKey = secretIn(privateKeyEnv, "the App's private key", repo);
    return openForge({ kind, ...hosted, app: { ...app, privateKey } });
  }
  if (!repo.tokenEnv)
    throw new UsageError(`${repo.name}: name the variable that holds the forge's token in tokenEnv.`);
  return openForge({ kind, ...hosted, token: secretIn(repo.tokenEnv, "the forge's token", repo) });
}

function secretIn(variable: string, what: string, repo: RepoConfig): string {
  const secret = process.env[variable];
  if (secret) return secret;
  throw new UsageError(`${repo.name}: ${variable} is not set; put ${what} in it.`);
}

export function settingsOf(repo: RepoConfig, { stateDir, file, limits }: Config): RepoSettings {
  const {
    sandbox: mode,
    mounts,
    network,
    ciGraceSeconds = repo.forge === "local" ? 0 : HOSTED_CI_GRACE_SECONDS,
  } = repo;
  // These stay hidden even inside a folder that is mounted.
  const hidden = [
    ...(repo.commit.signingKey ? [privateHalfOf(repo.commit.signingKey)] : []),
    stateDir,
    file,
    join(dirname(file), ".env"),
    ...(repo.forge === "local" ? [join(repo.url, ".env")] : []),
  ];
  const checkouts = [dirname(file), ...(repo.forge === "local" ? [repo.url] : [])];
  const { processes, memoryGb } = limits;
  return {
    ...repo,
    ciGraceSeconds,
    sandbox: { mode, mounts, network, hidden, checkouts, processes, memoryGb },
  };
}
