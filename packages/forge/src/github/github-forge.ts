import type { Forge } from "../core/forge.ts";
import { type Address, parseAddress } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { PeopleDialect } from "../hosted/dialect.ts";
import { hostedForge } from "../hosted/hosted-forge.ts";
import type { GitHubOptions } from "./entry.ts";
import { githubCi } from "./github-ci.ts";
import { connectGitHub, type GitHubClient } from "./github-client.ts";
import { githubExtras } from "./github-extras.ts";
import { githubIssues } from "./github-issues.ts";
import { githubPulls } from "./github-pulls.ts";
import { githubReviews } from "./github-reviews.ts";

/** A repository on github.com or GitHub Enterprise. */
export function openGitHubForge(options: GitHubOptions): Forge {
  const address = parseAddress(options.url);
  const client = connectGitHub(address, options);
  const { readLinkedIssues, readResolved } = githubExtras(client, address);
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
    people: githubPeople(client, address),
    issues: githubIssues(client, address),
    pulls: { ...githubPulls(client, address), readLinkedIssues },
    reviews: githubReviews(client.api, readResolved),
    ci: githubCi(client.api),
  });
}

type User = { login: string; id: number; name?: string | null };

function githubPeople({ api, installation }: GitHubClient, { site }: Address): PeopleDialect {
  const readUser = (path: string) => api.get<User>(api.root + path).catch(tolerate(403, 404));

  async function appLogin(): Promise<string | undefined> {
    const installed = await installation();
    return installed && `${installed.app_slug}[bot]`;
  }

  return {
    whoAmI: async () => (await appLogin()) ?? (await readUser("/user"))?.login,

    async readAccount() {
      const app = await appLogin();
      const user = await readUser(app ? `/users/${encodeURIComponent(app)}` : "/user");
      if (!user) return undefined;
      // Every account has this address, and a push that shows a private one may be refused.
      const host = new URL(site).hostname.replace(/^(?:www|ssh)\./, "");
      const { id, login, name } = user;
      return { login, name: name || login, email: `${id}+${login}@users.noreply.${host}` };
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
