import type { ForgeEntry, HostedOptions } from "../core/forge.ts";

export const gitlab: ForgeEntry<HostedOptions> = {
  title: "GitLab",
  tokenVariables: ["GITLAB_TOKEN"],
  hosts: ["gitlab.com"],
  hasApps: false,
  ciPaths: [".gitlab-ci.yml", ".gitlab-ci/", ".gitlab/ci/"],
  open: async (options) => (await import("./gitlab-forge.ts")).openGitLabForge(options),
};
