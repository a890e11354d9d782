import type { ForgeEntry, HostedOptions } from "../core/forge.ts";

/** A GitHub App. Without `installationId`, the repository's installation is looked up. */
type GitHubApp = { id: number | string; privateKey: string; installationId?: number };

export type GitHubOptions = HostedOptions & { app?: GitHubApp };

export const github: ForgeEntry<GitHubOptions> = {
  title: "GitHub",
  tokenVariables: ["GITHUB_TOKEN", "GH_TOKEN"],
  hosts: ["github.com", "ssh.github.com", "www.github.com"],
  hasApps: true,
  ciPaths: [".github/workflows/", ".github/actions/"],
  open: async (options) => (await import("./github-forge.ts")).openGitHubForge(options),
};
