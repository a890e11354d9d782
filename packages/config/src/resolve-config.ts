import { createHash } from "node:crypto";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isRemote } from "@nightloom/forge";
import { ConfigError } from "./mistakes.ts";
import { resolveAgent, resolveReach, resolveRoleAgents } from "./resolve-worker.ts";
import type { Settings } from "./schema.ts";
import { forgeKindOf, tokenEnvOf } from "./sections/forge.ts";
import { resolveKeyCommands } from "./sections/providers.ts";

type RepoSettings = Settings["repos"][number];

/** The tiers of a role. */
type Role = { start: string; upTo?: string | undefined; floor?: string | undefined };

/** A repository with the top-level settings folded in and its paths absolute. */
export type RepoConfig = Omit<RepoSettings, "name" | "forge" | "roles" | "agent" | "council" | "sandbox"> &
  Pick<Config, "roles" | "agent" | "council" | "sandbox"> & {
    /** The agents of the roles that name their own. */
    roleAgents: Record<string, Config["agent"]>;
    name: string;
    forge: NonNullable<RepoSettings["forge"]>;
  };

/** `nightloom.yaml` with every default filled in and every path absolute. */
export type Config = Omit<Settings, "stateDir" | "roles" | "repos"> & {
  /** Where the file is, or would be. */
  file: string;
  stateDir: string;
  roles: Record<string, Role>;
  repos: RepoConfig[];
};

/** Where the file and the user's own folders are. `realFile` is the same through any link to its folder. */
export type UserPaths = { file: string; realFile: string; home: string; stateHome: string };

function pathOfUrl(url: string, file: string): string {
  try {
    return fileURLToPath(url);
  } catch (cause) {
    throw new ConfigError(`${basename(file)}: "${url}" names no path on this machine; write a plain path`, {
      cause,
    });
  }
}

export function resolveConfig(settings: Settings, { file, realFile, home, stateHome }: UserPaths): Config {
  const folder = dirname(file);
  const absolute = (path: string): string =>
    path.startsWith("file://")
      ? pathOfUrl(path, file)
      : resolve(
          folder,
          path.replace(/^~(?=\/|$)/, () => home),
        );
  const id = createHash("sha256").update(realFile).digest("hex").slice(0, 8);

  const rolesOf = (...layers: Settings["roles"][]): Record<string, Role> => {
    const tier = (typed: string): string =>
      settings.tiers.find(({ name }) => name.toLowerCase() === typed.toLowerCase())?.name ?? typed;
    const entries = layers.flatMap((layer) => Object.entries(layer));
    return Object.fromEntries(
      entries.flatMap(([name, role]) => {
        if (!role?.start) return [];
        const { start, upTo, floor } = role;
        return [
          [
            name,
            { start: tier(start), ...(upTo && { upTo: tier(upTo) }), ...(floor && { floor: tier(floor) }) },
          ],
        ];
      }),
    );
  };

  const resolveRepo = (repo: RepoSettings): RepoConfig => {
    const url = isRemote(repo.url) ? repo.url : absolute(repo.url);
    // A server of no known kind is refused by checkReferences.
    const forge = forgeKindOf(repo) ?? "local";
    return {
      ...repo,
      name: repo.name ?? basename(url, ".git").replace(/[^\p{L}\p{N}_.-]+/gu, "-"),
      forge,
      url,
      tokenEnv: tokenEnvOf(repo),
      issues: forge === "local" ? absolute(repo.issues ?? "issues") : undefined,
      commit: {
        ...repo.commit,
        ...(repo.commit.signingKey && { signingKey: absolute(repo.commit.signingKey) }),
      },
      roles: rolesOf(settings.roles, repo.roles),
      roleAgents: resolveRoleAgents([settings.roles, repo.roles], repo.agent ?? settings.agent, absolute),
      agent: resolveAgent(repo.agent ?? settings.agent, absolute),
      ...resolveReach(settings, repo, absolute),
      council: repo.council ?? settings.council,
      sandbox: repo.sandbox ?? settings.sandbox,
    };
  };

  return {
    ...settings,
    file,
    stateDir: settings.stateDir
      ? absolute(settings.stateDir)
      : join(stateHome, "nightloom", `${basename(dirname(realFile))}-${id}`),
    pool: absolute(settings.pool),
    providers: settings.providers && resolveKeyCommands(settings.providers, absolute(".")),
    agent: resolveAgent(settings.agent, absolute),
    roles: rolesOf(settings.roles),
    repos: settings.repos.map(resolveRepo),
  };
}
