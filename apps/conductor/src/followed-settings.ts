import type { Installation } from "@nightloom/cli/installation";
import type { Config } from "@nightloom/config";
import { defineChains, type Repo, type RepoSettings, type Site } from "@nightloom/dispatch";
import type { Chain } from "@nightloom/runs";
import { settingsOf } from "./open-repos.ts";

/** Limits, chains and each repository's settings as they are in force whenever they are read. */
export function followedSettings(
  { config, settings }: Installation,
  opened: Repo[],
): Pick<Site, "repos" | "limits" | "chains"> {
  const limits = { ...config.limits };
  for (const key of Object.keys(limits) as (keyof typeof limits)[])
    Object.defineProperty(limits, key, { get: () => settings().limits[key] });

  const chains = new Map<string, Chain>();
  let known: Config | undefined;
  let repoSettings: RepoSettings[] = [];
  function current(): RepoSettings[] {
    const now = settings();
    if (now === known) return repoSettings;
    known = now;
    repoSettings = now.repos.map((repo) => settingsOf(repo, now));
    chains.clear();
    for (const [name, chain] of defineChains(now.chains)) chains.set(name, chain);
    return repoSettings;
  }
  current();
  const repos = opened.map((repo, at) => ({
    ...repo,
    get settings(): RepoSettings {
      return current()[at] ?? repo.settings;
    },
  }));
  return { repos, limits, chains };
}
