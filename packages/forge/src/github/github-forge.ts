import type { Forge } from "../core/forge.ts";
import { parseAddress } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { PeopleDialect } from "../hosted/dialect.ts";
import { hostedForge } from "../hosted/hosted-forge.ts";
import type { GitHubOptions } from "./entry.ts";
import { githubCi } from "./github-ci.ts";
import { connectGitHub, type GitHubClient } from "./github-client.ts";
import { githubIssues } from "./github-issues.ts";
import { githubPulls, githubReviews } from "./github-pulls.ts";

/** A repository on github.com or GitHub Enterprise. */
export function openGitHubForge(options: GitHubOptions): Forge {
  const address = parseAddress(options.url);
  const client = connectGitHub(address, options);
  return hostedForge({
    api: client.api,
    address,
    base: options.base,
    token: client.token,
    rights: {
      "write access to contents": "/git/refs",
      "write access to issues": "/issues",
      "write access to pull requests": "/pulls",
    },
    people: githubPeople(client),
    issues: githubIssues(client, address),
    pulls: githubPulls(client, address),
    reviews: githubReviews(client.api),
    ci: githubCi(client.api),
  });
}

function githubPeople({ api, installation }: GitHubClient): PeopleDialect {
  return {
    async whoAmI() {
      const installed = await installation();
      if (installed) return `${installed.app_slug}[bot]`;
      return (await api.get<{ login: string }>(`${api.root}/user`).catch(tolerate(403)))?.login;
    },

    async canWrite(login) {
      const path = `/collaborators/${encodeURIComponent(login)}/permission`;
      const found = await api.get<{ permission: string; role_name?: string }>(path).catch(tolerate(404));
      return [found?.permission, found?.role_name].some((name) =>
        ["admin", "maintain", "write"].includes(name ?? ""),
      );
    },
  };
}
