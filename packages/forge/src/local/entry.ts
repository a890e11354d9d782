import type { ForgeEntry } from "../core/forge.ts";

/** A git repository on this machine, and a folder of issue files. */
export type LocalOptions = {
  url: string;
  /** Left out: the repository has no issues of its own. */
  issues?: string;
  /** A folder for this repository alone. It is made on the first write. */
  stateDir: string;
  base?: string;
};

export const local: ForgeEntry<LocalOptions> = {
  title: "the local forge",
  tokenVariables: [],
  hosts: [],
  hasApps: false,
  ciPaths: [],
  open: async (options) => (await import("./local-forge.ts")).openLocalForge(options),
};
