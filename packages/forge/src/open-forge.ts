import type { Forge, ForgeOptions } from "./forge.ts";

/** Opens a repository on its forge. It loads only that forge's code, and contacts nothing yet. */
export async function openForge(options: ForgeOptions): Promise<Forge> {
  switch (options.kind) {
    case "local":
      return (await import("./local/local-forge.ts")).openLocalForge(options);
    case "gitea":
      return (await import("./gitea/gitea-forge.ts")).openGiteaForge(options);
    case "github":
      return (await import("./github/github-forge.ts")).openGitHubForge(options);
  }
}
