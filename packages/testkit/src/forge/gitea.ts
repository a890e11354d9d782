import { chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { freePort } from "../free-port.ts";
import { peer } from "../peers.ts";
import { scrubbedEnv } from "../scratch.ts";
import { unprivilegedUser } from "../unprivileged-user.ts";
import { forward, OWN_REQUEST, startFront } from "./front.ts";
import type { Serve } from "./github-git.ts";
import { callApi, PEOPLE, type Person, retry, type TestForge, testForge } from "./test-forge.ts";

const PASSWORD = "scratch-password";

type Places = { folder: string; user: string; port: number; url: string; pageSize: number };

const settings = ({ folder, user, port, url, pageSize }: Places): string => `
WORK_PATH = ${folder}
RUN_USER = ${user}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$16
[git.config]
core.hooksPath = ${folder}/hooks
core.fsync = none
receive.autogc = false
maintenance.auto = false
[api]
MAX_RESPONSE_ITEMS = ${pageSize}
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[cron.update_checker]
ENABLED = false
[log]
LEVEL = error
`;

/**
 * Each of Gitea's own git hooks starts the whole program again. Only this one is kept, which tells the server of a
 * push. So nothing checks who may push to which branch.
 */
const postReceive = (file: string): string => `#!/bin/sh
[ "$GITEA_INTERNAL_PUSH" = true ] || GOGC=off exec "${peer("gitea").path}" hook --config "${file}" post-receive
`;

const signedIn = (name: string): string => `Basic ${btoa(`${name}:${PASSWORD}`)}`;

/**
 * Gitea hashes a token afresh for each request, which is half of its work. So once it has taken a header that holds
 * one of these tokens, the owner's password goes in that header's place. The password's hash is cheap.
 */
function sparingTokens(tokens: Record<Person, string>, serve: Serve): Serve {
  const owners = new Map<string, string>();
  return async (request) => {
    const { authorization = "" } = request.headers;
    const known = owners.get(authorization);
    if (known) return serve({ ...request, headers: { ...request.headers, authorization: signedIn(known) } });
    const reply = await serve(request);
    const plain = authorization.replace(/^Basic (.*)/, (_, login) => Buffer.from(login, "base64").toString());
    const owner = PEOPLE.find((name) => tokens[name] && plain.endsWith(tokens[name]));
    // Anyone may read a public repository, so only a write shows that the header was understood.
    const isWrite = request.method !== "GET" && !request.path.endsWith("upload-pack");
    if (owner && reply.ok && isWrite) owners.set(authorization, owner);
    return reply;
  };
}

/** Starts a real Gitea in a scratch folder. A small `pageSize` makes paging cheap to test. */
export async function startGitea({ pageSize = 50 } = {}): Promise<TestForge> {
  // Not in the scratch HOME, which the server's user may be unable to enter.
  const folder = mkdtempSync(join(tmpdir(), "nightloom-gitea-"));
  const ids = unprivilegedUser();
  const user = ids ? "nobody" : userInfo().username;
  const port = await freePort();
  const tokens = {} as Record<Person, string>;
  const front = await startFront(
    sparingTokens(tokens, (request) => forward(`http://127.0.0.1:${port}`, request)),
  );
  const file = join(folder, "app.ini");
  writeFileSync(file, settings({ folder, user, port, url: front.url, pageSize }));
  mkdirSync(join(folder, "hooks"));
  writeFileSync(join(folder, "hooks/post-receive"), postReceive(file), { mode: 0o755 });
  for (const path of [folder, file]) if (ids) chownSync(path, ids.uid, ids.gid);

  // Collecting garbage early takes a third of its time.
  const env = scrubbedEnv(folder, { USER: user, GOGC: "off", GOMEMLIMIT: "500MiB", GOMAXPROCS: "1" });
  const options = { ...ids, cwd: folder, env, extendEnv: false };
  const gitea = (...args: string[]) => execa(peer("gitea").path, ["--config", file, ...args], options);
  await gitea("migrate");
  // Each start of the program is slow, so only the admin is made this way.
  const account = ["--username", "keeper", "--password", PASSWORD, "--email", "keeper@example.invalid"];
  await gitea("admin", "user", "create", ...account, "--admin", "--must-change-password=false");

  let failure: Error | undefined;
  const server = gitea("web");
  const ended = server.catch((error: Error) => {
    failure = error;
  });
  async function enrol(username: Person): Promise<string> {
    if (failure) throw failure;
    const api = `${front.url}/api/v1`;
    const details = {
      username,
      password: PASSWORD,
      email: `${username}@example.invalid`,
      must_change_password: false,
    };
    await callApi(`${api}/admin/users`, signedIn("keeper"), "POST", details);
    const wanted = { name: "test", scopes: ["all"] };
    return (
      await callApi<{ sha1: string }>(`${api}/users/${username}/tokens`, signedIn(username), "POST", wanted)
    ).sha1;
  }
  for (const name of PEOPLE)
    tokens[name] = await retry(
      () => enrol(name),
      (error) => error !== failure,
    );

  return testForge({
    kind: "gitea",
    front,
    apiPath: "/api/v1",
    tokens,
    async attach(issuePath, bytes) {
      const body = new FormData();
      body.set("attachment", new Blob([bytes]), "shot.png");
      const headers = { authorization: `token ${tokens.maintainer}`, [OWN_REQUEST]: "1" };
      const reply = await fetch(`${front.url}/api/v1${issuePath}/assets`, { method: "POST", headers, body });
      return `/attachments/${((await reply.json()) as { uuid: string }).uuid}`;
    },
    async stop() {
      server.kill("SIGKILL");
      await ended;
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  });
}
