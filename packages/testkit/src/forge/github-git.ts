// The emulator has no git. Here each of its repositories gets a real bare one, which answers for branches and files.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { git } from "../git.ts";
import { scrubbedEnv } from "../scratch.ts";
import type { ForgeRequest } from "./front.ts";

export type Serve = (request: ForgeRequest) => Promise<Response>;

/** Asks the emulator, with a path below the repository. */
type Ask = (method: string, path: string, json?: ForgeRequest["json"]) => Promise<Response>;

type Pull = {
  number: number;
  state: string;
  body?: string;
  head: { ref: string; sha: string };
  base: { ref: string };
};

export const refusal = (status: number, message: string): Response => Response.json({ message }, { status });

/** Serves git's HTTP protocol, to anyone who brings credentials. */
export async function serveGit(
  root: string,
  { method, path, query, headers, body }: ForgeRequest,
): Promise<Response> {
  if (!headers.authorization) return new Response(null, { status: 401 });
  const env = scrubbedEnv(root, {
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: "1",
    REMOTE_USER: "someone",
    REQUEST_METHOD: method,
    PATH_INFO: path,
    QUERY_STRING: String(query),
    CONTENT_TYPE: headers["content-type"] ?? "",
    HTTP_CONTENT_ENCODING: headers["content-encoding"] ?? "",
  });
  const { stdout } = await execa("git", ["http-backend"], {
    env,
    extendEnv: false,
    input: body,
    encoding: "buffer",
    stripFinalNewline: false,
  });
  const output = Buffer.from(stdout);
  const end = output.indexOf("\r\n\r\n");
  const fields = new Headers(
    output
      .subarray(0, end)
      .toString()
      .split("\r\n")
      .map((line) => line.split(": ", 2) as [string, string]),
  );
  return new Response(output.subarray(end + 4), {
    status: Number.parseInt(fields.get("status") ?? "200", 10),
    headers: fields,
  });
}

/** Puts real git before the emulator. */
export function withRealGit(root: string, emulator: Serve): Serve {
  return async (request) => {
    const [, repository = "", name, rest = ""] = /^(\/repos\/([^/]+\/[^/]+))(.*)$/.exec(request.path) ?? [];
    if (request.path === "/user/repos" && request.method === "POST") {
      const folder = join(root, "maintainer", `${request.json?.name}.git`);
      mkdirSync(folder, { recursive: true });
      git(folder, "init", "--bare", "--initial-branch", String(request.json?.default_branch));
    }
    if (!name) return emulator(request);
    const bare = join(root, `${name}.git`);
    const ask: Ask = (method, path, json) =>
      emulator({ ...request, method, path: repository + path, json, body: Buffer.alloc(0) });

    const [, prefix] = /^\/git\/matching-refs\/(.*)/.exec(rest) ?? [];
    if (prefix) return Response.json(refsOf(bare).filter(({ ref }) => ref.startsWith(`refs/${prefix}`)));
    const [, file] = /^\/contents\/(.*)/.exec(rest) ?? [];
    if (file) return readEntry(bare, `${request.query.get("ref")}:${decodeURIComponent(file)}`);

    return /^\/pulls(?:\/\d+(?:\/files|\/merge)?)?$/.test(rest)
      ? servePulls(bare, request, emulator, ask)
      : emulator(request);
  };
}

async function servePulls(bare: string, request: ForgeRequest, emulator: Serve, ask: Ask): Promise<Response> {
  const [, number, part] = /\/pulls\/(\d+)(\/\w+)?$/.exec(request.path) ?? [];
  if (part || request.headers.accept?.includes("diff")) {
    const pull = withHead(bare, (await (await ask("GET", `/pulls/${number}`)).json()) as Pull);
    if (part === "/merge") return merge(bare, pull, request, ask);
    const range = `${pull.base.ref}...${pull.head.sha}`;
    return part ? Response.json(filesOf(bare, range)) : new Response(`${git(bare, "diff", range)}\n`);
  }
  const reply = await emulator(request);
  if (!reply.ok) return reply;
  const pulls = (await reply.json()) as Pull | Pull[];
  return Response.json(
    Array.isArray(pulls) ? pulls.map((pull) => withHead(bare, pull)) : withHead(bare, pulls),
    reply,
  );
}

function refsOf(bare: string): { ref: string; object: { sha: string } }[] {
  const lines = git(bare, "for-each-ref", "--format=%(refname) %(objectname)").split("\n");
  return lines.map((line) => line.split(" ")).map(([ref = "", sha = ""]) => ({ ref, object: { sha } }));
}

function withHead(bare: string, pull: Pull): Pull {
  const tip = refsOf(bare).find(({ ref }) => ref === `refs/heads/${pull.head.ref}`);
  return { ...pull, head: { ...pull.head, sha: tip?.object.sha ?? pull.head.sha } };
}

function filesOf(bare: string, range: string): object[] {
  return git(bare, "diff", "--name-status", "--no-renames", range)
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [letter = "", filename = ""] = line.split("\t");
      const patch = /^@@.*/ms.exec(git(bare, "diff", range, "--", filename))?.[0];
      return { filename, status: { A: "added", D: "removed" }[letter] ?? "modified", patch };
    });
}

async function readEntry(bare: string, name: string): Promise<Response> {
  const { failed, stdout } = await execa("git", ["-C", bare, "cat-file", "blob", name], {
    reject: false,
    encoding: "base64",
    stripFinalNewline: false,
  });
  return failed
    ? refusal(404, "Not Found")
    : Response.json({ type: "file", encoding: "base64", content: stdout });
}

async function merge(
  bare: string,
  { number, head, base, body }: Pull,
  { json = {} }: ForgeRequest,
  ask: Ask,
): Promise<Response> {
  if (json.sha && json.sha !== head.sha)
    return refusal(409, "Head branch was modified. Review and try the merge again.");
  const tree = await execa("git", ["-C", bare, "merge-tree", "--write-tree", base.ref, head.sha], {
    reject: false,
  });
  if (tree.failed) return refusal(405, "Pull Request has merge conflicts");
  const reply = await ask("PUT", `/pulls/${number}/merge`, { merge_method: json.merge_method });
  if (!reply.ok) return reply;
  const parents = ["-p", base.ref, ...(json.merge_method === "merge" ? ["-p", head.sha] : [])];
  git(
    bare,
    "update-ref",
    `refs/heads/${base.ref}`,
    git(bare, "commit-tree", tree.stdout, ...parents, "-m", `Merge #${number}`),
  );
  for (const [, issue] of body?.matchAll(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi) ?? []) {
    await ask("PATCH", `/issues/${issue}`, { state: "closed" });
  }
  return reply;
}
