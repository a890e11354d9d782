import { existsSync } from "node:fs";
import type { Mistake } from "./mistakes.ts";
import type { Settings } from "./schema.ts";
import { tokenEnvOf } from "./sections/forge.ts";

type Reach = Pick<Settings, "mounts" | "network" | "env" | "passEnv">;
type Absolute = (path: string) => string;

/** A repository's own reach on top of the top-level one, with its paths absolute. */
export function resolveReach(top: Reach, own: Reach, absolute: Absolute): Reach {
  return {
    mounts: [...top.mounts, ...own.mounts].map((mount) => mount.replace(/^.*?(?=(:r[ow])?$)/, absolute)),
    network: own.network ?? top.network ?? ["defaults"],
    env: { ...top.env, ...own.env },
    passEnv: [...new Set([...top.passEnv, ...own.passEnv])],
  };
}

/** A command's program or script starts at the file's folder if it is there, and else in the working copy. */
export function resolveAgent(agent: Settings["agent"], absolute: Absolute): Settings["agent"] {
  const isBeside = (word: string): boolean => /^(~|\.\.?)\/./.test(word) && existsSync(absolute(word));
  const located = (argv: string[]): string[] =>
    argv.map((word, at) => (at < 2 && isBeside(word) ? absolute(word) : word));
  const servers = Object.entries(agent.mcp ?? {}).map(
    ([name, server]) => [name, "command" in server ? { command: located(server.command) } : server] as const,
  );
  const mcp = servers.length > 0 ? { mcp: Object.fromEntries(servers) } : {};
  if ("command" in agent) return { command: located(agent.command), ...mcp };
  if ("acp" in agent) return { acp: located(agent.acp), ...mcp };
  return { ...agent, ...(agent.path?.includes("/") && { path: absolute(agent.path) }), ...mcp };
}

/** A role's agent that lists no MCP servers gets those of the repository's. */
export function resolveRoleAgents(
  layers: Settings["roles"][],
  { mcp }: Settings["agent"],
  absolute: Absolute,
): Record<string, Settings["agent"]> {
  const named = layers.flatMap((roles) =>
    Object.entries(roles).flatMap(([name, role]) =>
      role?.agent ? [[name, resolveAgent({ ...(mcp && { mcp }), ...role.agent }, absolute)] as const] : [],
    ),
  );
  return Object.fromEntries(named);
}

/** `passEnv` must not hand an agent what the gateway and the conductor exist to keep from it. */
export function checkPassEnv({ passEnv, providers = {}, repos }: Settings): Mistake[] {
  const keys = [
    ...Object.values(providers).map((one) => one?.apiKeyEnv),
    ...repos.flatMap((repo) => [tokenEnvOf(repo), repo.app?.privateKeyEnv]),
  ];
  const check = (names: string[], path: PropertyKey[]): Mistake[] =>
    names
      .filter((name) => keys.includes(name))
      .map((name) => ({
        path,
        message: `${name} is a provider's key or a forge's token; give runs one of their own`,
      }));
  return [
    ...check(passEnv, ["passEnv"]),
    ...repos.flatMap((repo, at) => check(repo.passEnv, ["repos", at, "passEnv"])),
  ];
}
