import type { Config } from "@nightloom/config";
import type { OpenForge, Records } from "@nightloom/dispatch";
import { openStore } from "@nightloom/store";
import { forgeOf } from "./open-repos.ts";
import { flagsOf, type Globals } from "./open-site.ts";

/** Opens the store alone, which takes no key and no token. */
export async function openRecords(
  config: Config,
  { readOnly = true, ...globals }: Globals & { readOnly?: boolean },
): Promise<Records & AsyncDisposable> {
  const { stateDir, database, limits, repos } = config;
  const store = await openStore({ stateDir, database, readOnly });
  return { store, stateDir, limits, repos, flags: flagsOf(globals), [Symbol.asyncDispose]: store.close };
}

/** Opens a forge only when it is asked for. */
export function forgeOpener(config: Config): OpenForge {
  return (name) => {
    const repo = config.repos.find((each) => each.name === name);
    return repo && forgeOf(repo, config);
  };
}
