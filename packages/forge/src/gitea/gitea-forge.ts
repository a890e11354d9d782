import type { Forge, HostedOptions } from "../core/forge.ts";
import { cleanToken, parseAddress } from "../hosted/address.ts";
import { Api, tolerate } from "../hosted/api.ts";
import { hostedForge } from "../hosted/hosted-forge.ts";
import { jsonTransport } from "../hosted/json-transport.ts";
import { remember } from "../hosted/remember.ts";
import { giteaCi } from "./gitea-ci.ts";
import { giteaIssues } from "./gitea-issues.ts";
import { giteaPeople } from "./gitea-people.ts";
import { giteaPulls } from "./gitea-pulls.ts";
import { giteaReviews } from "./gitea-reviews.ts";

const USUAL_PAGE_SIZE = 50;

/** A repository on Gitea or Forgejo. */
export function openGiteaForge({
  url,
  apiUrl,
  base,
  timeoutMs,
  now = Date.now,
  ...options
}: HostedOptions): Forge {
  const address = parseAddress(url);
  const token = cleanToken(options.token);
  const root = apiUrl?.replace(/\/+$/, "") ?? `${address.site}/api/v1`;
  const pages = `${root.replace(/\/api\/v1$/, "")}/${address.owner}/${address.name}`;

  // The server cuts pages to its own limit without a word, and some lists do not say that more follows.
  const pageSize = remember(async (): Promise<number> => {
    const settings = await api
      .get<{ max_response_items?: number }>(`${root}/settings/api`)
      .catch(tolerate(403, 404));
    return Math.min(settings?.max_response_items ?? USUAL_PAGE_SIZE, 100);
  }, now);

  const api = new Api({
    transport: jsonTransport({ authorization: token && `token ${token}`, timeoutMs }),
    root,
    repository: `/repos/${address.owner}/${address.name}`,
    pageSize: { parameter: "limit", value: pageSize },
    now,
  });

  return hostedForge({
    api,
    address,
    base,
    token: async () => token,
    rights: {
      "the scope write:issue": "/issues",
      "write permission and the scope write:repository": "/branches",
    },
    people: giteaPeople(api),
    issues: giteaIssues(api, address, pages, token),
    pulls: giteaPulls(api),
    reviews: giteaReviews(api),
    ci: giteaCi(api, pages),
  });
}
