import { join } from "node:path";
import { execa, type ResultPromise } from "execa";
import { ROOT } from "./peers.ts";
import { scratchFolder, scrubbedEnv } from "./scratch.ts";

const APPS = { pool: "refresh", conductor: "conductor", council: "council-runner" };

type BinOptions = { cwd: string; env?: Record<string, string>; input?: string };

/** The launcher of a built bin. */
export function binPath(name: keyof typeof APPS): string {
  return join(ROOT, "apps", APPS[name], "bin", `${name}.js`);
}

/** Starts a built bin in a scrubbed environment. Await it for its result; a failure does not throw. */
export function runBin(
  name: keyof typeof APPS,
  args: string[],
  { cwd, env = {}, input = "" }: BinOptions,
): ResultPromise<{ reject: false }> {
  const environment = scrubbedEnv(env.HOME ?? scratchFolder(), env);
  return execa(process.execPath, [binPath(name), ...args], {
    cwd,
    env: environment,
    extendEnv: false,
    input,
    reject: false,
  });
}
