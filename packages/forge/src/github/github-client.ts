import { App, Octokit, type RequestError } from "octokit";
import { ForgeError } from "../core/forge-error.ts";
import { type Address, cleanToken } from "../hosted/address.ts";
import { Api, type Transport, tolerate } from "../hosted/api.ts";
import { classifyReply, type Reply } from "../hosted/classify-reply.ts";
import { parseReply } from "../hosted/json-transport.ts";
import { remember } from "../hosted/remember.ts";
import { timedFetch } from "../hosted/timed-fetch.ts";
import { readAppKey } from "./app-key.ts";
import type { GitHubOptions } from "./entry.ts";

type Installation = { id: number; app_slug: string };
type Answer<T> = { data?: T; errors?: { type?: string; message: string }[] };

/** GitHub's two APIs, and who we are to them. */
export type GitHubClient = {
  api: Api;
  /** Gives undefined where the server has no GraphQL. */
  graphql<T>(query: string, variables: object): Promise<T | undefined>;
  token(): Promise<string | undefined>;
  /** Gives undefined when a token is used and not an App. */
  installation(): Promise<Installation | undefined>;
};

/** GitHub's own hosts keep their API on a host of its own; an Enterprise Server keeps it below a path. */
export function apiRootOf(site: string): string {
  const host = new URL(site).hostname.replace(/^(?:www|ssh)\.(?=github\.com$)/, "");
  return host === "github.com" || host.endsWith(".ghe.com") ? `https://api.${host}` : `${site}/api/v3`;
}

export function connectGitHub(address: Address, options: GitHubOptions): GitHubClient {
  const { app, now = Date.now } = options;
  const root = options.apiUrl?.replace(/\/+$/, "") ?? apiRootOf(address.site);
  const token = cleanToken(options.token);
  const Client = Octokit.defaults({
    baseUrl: root,
    userAgent: "nightloom",
    request: { fetch: octokitFetch(options.timeoutMs) },
    // The plugin would repeat writes, and so post twice.
    retry: { enabled: false },
    // It spaces writes as GitHub asks. A limit that is hit goes to the caller, who has other work to do meanwhile.
    throttle: {
      enabled: root.startsWith("https:"),
      onRateLimit: () => false,
      onSecondaryRateLimit: () => false,
    },
    log: { debug() {}, info() {}, warn() {}, error() {} },
  });
  const apiOf = (client: () => Promise<Octokit>) =>
    new Api({
      transport: transportOf(client),
      root,
      repository: `/repos/${address.owner}/${address.name}`,
      pageSize: { parameter: "per_page", value: async () => 100 },
      now,
    });

  const asApp = app && new App({ appId: app.id, privateKey: readAppKey(app.privateKey), Octokit: Client });
  const installation = remember(async () => {
    if (!asApp) return undefined;
    const path = app.installationId ? `${root}/app/installations/${app.installationId}` : "/installation";
    const found = await apiOf(async () => asApp.octokit)
      .get<Installation>(path)
      .catch(tolerate(401, 404));
    if (found) return found;
    const remedy = "install it there, and check its id and private key";
    throw new ForgeError("refused", `App ${app.id} cannot reach ${address.owner}/${address.name}; ${remedy}`);
  }, now);
  const client = remember(async () => {
    const installed = await installation();
    return asApp && installed ? asApp.getInstallationOctokit(installed.id) : new Client({ auth: token });
  }, now);
  const api = apiOf(client);

  return {
    api,
    installation,

    async token() {
      if (!asApp) return token;
      try {
        return ((await (await client()).auth({ type: "installation" })) as { token: string }).token;
      } catch (error) {
        throw classifyReply(replyOf(error), `getting the App's token from ${root}`, now());
      }
    },

    async graphql<T>(query: string, variables: object) {
      const url = `${root.replace(/\/v3$/, "")}/graphql`;
      const answer = await api.write<Answer<T>>("POST", url, { query, variables }).catch(tolerate(404));
      const [error] = answer?.errors ?? [];
      if (!error) return answer?.data;
      const passing =
        /^(?:SERVICE_UNAVAILABLE|INTERNAL)/.test(error.type ?? "") ||
        /something went wrong/i.test(error.message);
      throw new ForgeError(passing ? "unavailable" : "refused", `${url} answered: ${error.message}`, {
        status: 422,
      });
    },
  };
}

/** octokit asks for an App's token by itself. It would take any page for one, and keep it for an hour. */
function octokitFetch(timeoutMs: number | undefined): ReturnType<typeof timedFetch> {
  const send = timedFetch(timeoutMs);
  return async (url, init) => {
    const reply = await send(url, init);
    const isToken = reply.ok && init.method === "POST" && url.endsWith("/access_tokens");
    if (isToken) parseReply(await reply.clone().text(), url);
    return reply;
  };
}

function transportOf(client: () => Promise<Octokit>): Transport {
  return async ({ method, url, headers, body }) => {
    const octokit = await client();
    const {
      status,
      headers: received,
      data,
    } = await octokit.request({ method, url, headers, data: body }).catch(replyOf);
    // GraphQL's rate limit comes with the status 200.
    const isLimited =
      url.endsWith("/graphql") &&
      (data as Answer<unknown>).errors?.some(({ type }) => type?.startsWith("RATE_LIMIT"));
    return {
      status: isLimited ? 429 : status,
      headers: received as Reply["headers"],
      data: data instanceof ArrayBuffer ? new TextDecoder().decode(data) : data,
    };
  };
}

/** octokit throws for every status but a success, and wraps what `fetch` threw. */
function replyOf(error: unknown): Reply {
  const { response, cause } = error as RequestError;
  if (response) return response as Reply;
  throw cause instanceof ForgeError ? cause : error;
}
