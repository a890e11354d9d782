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
  if ("use" in agent) return agent.path?.includes("/") ? { ...agent, path: absolute(agent.path) } : agent;
  const isBeside = (word: string): boolean => /^(~|\.\.?)\/./.test(word) && existsSync(absolute(word));
  return { command: agent.command.map((word, at) => (at < 2 && isBeside(word) ? absolute(word) : word)) };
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
