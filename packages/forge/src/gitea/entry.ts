import type { ForgeEntry, HostedOptions } from "../core/forge.ts";

export const gitea: ForgeEntry<HostedOptions> = {
  title: "Gitea or Forgejo",
  tokenVariables: ["GITEA_TOKEN"],
  hosts: [],
  hasApps: false,
  ciPaths: [".gitea/workflows/", ".gitea/actions/", ".forgejo/workflows/", ".forgejo/actions/"],
  open: async (options) => (await import("./gitea-forge.ts")).openGiteaForge(options),
};
