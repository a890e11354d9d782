import { generateKeyPairSync, hash, randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { freePort } from "../free-port.ts";
import { peer } from "../peers.ts";
import { scratchFolder } from "../scratch.ts";
import { type ForgeRequest, forward, startFront } from "./front.ts";
import { fillGaps } from "./github-gaps.ts";
import { serveGit, withRealGit } from "./github-git.ts";
import { PEOPLE, type Person, type TestForge, testForge } from "./test-forge.ts";

const API_PATH = "/api/v3";
const TOKENS = Object.fromEntries(PEOPLE.map((name) => [name, `${name}-token`])) as Record<Person, string>;
const APP_RIGHTS = {
  contents: "write",
  issues: "write",
  pull_requests: "write",
  checks: "read",
  actions: "write",
  metadata: "read",
};

/**
 * Starts the `emulate` package's GitHub, laid out as an Enterprise Server, with an App installed on every repository.
 * The testkit adds what the emulator lacks: real git, ETags, statuses and a little GraphQL. Those parts are our reading
 * of GitHub's documentation, so they prove less than the rest.
 */
export async function startGitHub(): Promise<TestForge & { app: { id: number; privateKey: string } }> {
  const folder = scratchFolder();
  const port = await freePort();
  const api = fillGaps(withRealGit(folder, (request) => forward(`http://127.0.0.1:${port}`, request)));
  const uploads = new Map<string, Uint8Array>();
  const front = await startFront(async (request) => {
    if (uploads.has(request.path)) return new Response(uploads.get(request.path));
    if (!request.path.startsWith("/api/")) return serveGit(folder, request);
    const token = request.headers.authorization?.split(" ")[1] ?? "";
    // The emulator would take any token. An App's are JSON web tokens, or start with "ghs_".
    if (!Object.values(TOKENS).includes(token) && !/^(?:ey|ghs_)/.test(token)) {
      return Response.json({ message: "Bad credentials" }, { status: 401 });
    }
    return withEtag(request, await api({ ...request, path: request.path.replace(/^\/api(?:\/v3)?/, "") }));
  });

  const privateKey = generateKeyPairSync("rsa", { modulusLength: 2048 })
    .privateKey.export({ type: "pkcs1", format: "pem" })
    .toString();
  const installations = [{ installation_id: 70, account: "maintainer" }];
  const { createEmulator } = await import(pathToFileURL(join(peer("emulate").path, "dist/api.js")).href);
  const emulator = await createEmulator({
    service: "github",
    port,
    baseUrl: front.url + API_PATH,
    seed: {
      tokens: Object.fromEntries(PEOPLE.map((login) => [TOKENS[login], { login, scopes: ["repo"] }])),
      github: {
        users: PEOPLE.map((login) => ({ login })),
        apps: [
          {
            app_id: 7,
            slug: "nightloom",
            name: "Nightloom",
            private_key: privateKey,
            permissions: APP_RIGHTS,
            installations,
          },
        ],
      },
    },
  });

  async function attach(_issuePath: string, bytes: Uint8Array): Promise<string> {
    const path = `/user-attachments/assets/${randomUUID()}`;
    uploads.set(path, bytes);
    return front.url + path;
  }

  async function stop(): Promise<void> {
    await emulator.close();
    rmSync(folder, { recursive: true, force: true });
  }
  return {
    ...testForge({ kind: "github", front, apiPath: API_PATH, tokens: TOKENS, attach, stop }),
    app: { id: 7, privateKey },
  };
}

async function withEtag(request: ForgeRequest, reply: Response): Promise<Response> {
  if (request.method !== "GET" || reply.status !== 200) return reply;
  const body = Buffer.from(await reply.arrayBuffer());
  const etag = `W/"${hash("sha1", body)}"`;
  if (request.headers["if-none-match"] === etag)
    return new Response(null, { status: 304, headers: { etag } });
  return new Response(body, { headers: [...reply.headers, ["etag", etag]] });
}
