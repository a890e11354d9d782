import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { git } from "../../git.ts";
import { scratchFolder } from "../../scratch.ts";
import { type ForgeRequest, startFront } from "../front.ts";
import { serveGit } from "../github-git.ts";
import { PEOPLE, type Person, type TestForge, testForge } from "../test-forge.ts";
import { PEOPLE_ROUTES } from "./people.ts";
import { REST } from "./rest.ts";
import { answer } from "./route.ts";
import { found, nextId, type Project, Refusal, userOf } from "./state.ts";

/** The stand-in, with its projects for a test to look into or set up, and each API call that succeeded. */
type TestGitLab = TestForge & { projects: Project[]; traffic: object[] };

const TOKENS = Object.fromEntries(PEOPLE.map((name) => [name, `glpat-${name}-dummy`])) as Record<
  Person,
  string
>;

/**
 * Starts a stand-in for GitLab, with real git behind it. A repository's name may hold subgroups, as in
 * `team/shop`. A small `pageSize` makes paging cheap to test.
 */
export async function startGitLab({ pageSize = 100 } = {}): Promise<TestGitLab> {
  const root = scratchFolder();
  const projects: Project[] = [];
  const traffic: object[] = [];
  const uploads = new Map<string, Uint8Array>();

  function createProject({ name, default_branch }: Record<string, unknown>): void {
    const path = `maintainer/${name}`;
    const folder = join(root, `${path}.git`);
    mkdirSync(folder, { recursive: true });
    git(folder, "init", "--bare", "--initial-branch", String(default_branch));
    projects.push({
      id: nextId(),
      path,
      url: `${front.url}/${path}`,
      folder,
      settings: { default_branch },
      levels: new Map([["maintainer", 50]]),
      labels: new Set(),
      items: [],
      statuses: [],
      quickActions: [],
    });
  }

  function lastEditOf({ id }: { id: string }) {
    const notes = projects.flatMap(({ items }) => items).flatMap((item) => item.notes);
    const note = found(notes.find((one) => id === `gid://gitlab/Note/${one.id}`));
    return {
      lastEditedAt: note.editedAt ?? note.updated_at,
      lastEditedBy: note.editedAt ? { id: "gid://gitlab/User/1" } : null,
    };
  }

  function act({ method, path, query, json = {} }: ForgeRequest, by: Person): unknown {
    if (path === "/people/user/repos") return createProject(json);
    if (path === "/api/v4/user") return { ...userOf(by), bot: false, commit_email: `${by}@example.invalid` };
    if (path === "/api/v4/personal_access_tokens/self") return { scopes: ["api"] };
    if (path === "/api/graphql") return { data: { note: lastEditOf(json.variables as { id: string }) } };
    for (const project of projects) {
      const roots = [
        [`/api/v4/projects/${encodeURIComponent(project.path)}`, REST],
        [`/people/repos/${project.path}`, PEOPLE_ROUTES],
      ] as const;
      for (const [prefix, routes] of roots) {
        if (`${path}/`.startsWith(`${prefix}/`))
          return answer(routes, `${method} ${path.slice(prefix.length)}`, { project, by, query, json });
      }
    }
    throw new Refusal(404, "404 Project Not Found");
  }

  function toResponse({ method, path, query }: ForgeRequest, result: unknown): Response {
    if (result === undefined) return new Response(null, { status: 204 });
    if (typeof result === "string") return new Response(result);
    const isPaged = Array.isArray(result) && query.has("page") && path.startsWith("/api/");
    if (!isPaged) return Response.json(result, { status: method === "POST" ? 201 : 200 });
    const page = Number(query.get("page"));
    const next = new URLSearchParams({ ...Object.fromEntries(query), page: String(page + 1) });
    const link = result.length > page * pageSize ? `<${front.url}${path}?${next}>; rel="next"` : "";
    return Response.json(result.slice((page - 1) * pageSize, page * pageSize), { headers: { link } });
  }

  async function attach(_issue: string, bytes: Uint8Array): Promise<string> {
    const link = `/uploads/${String(nextId()).padStart(32, "a")}/image.png`;
    uploads.set(link, bytes);
    return link;
  }

  const front = await startFront(async (request) => {
    if (request.path.includes(".git/")) return serveGit(root, request);
    try {
      const by = PEOPLE.find((person) => request.headers.authorization?.endsWith(` ${TOKENS[person]}`));
      if (!by) throw new Refusal(401, "401 Unauthorized");
      const upload = uploads.get(request.path.replace(/^\/api\/v4\/projects\/[^/]+/, ""));
      if (upload) return new Response(Buffer.from(upload));
      const reply = act(request, by);
      const { method, path, query, json } = request;
      if (path.startsWith("/api/")) traffic.push({ method, path, query: String(query), json, reply });
      return toResponse(request, reply);
    } catch (error) {
      if (error instanceof Refusal)
        return Response.json({ message: error.message }, { status: error.status });
      throw error;
    }
  });
  return {
    ...testForge({ kind: "gitlab", front, apiPath: "/people", tokens: TOKENS, attach, stop: async () => {} }),
    projects,
    traffic,
  };
}
