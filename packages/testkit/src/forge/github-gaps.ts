// What GitHub documents and the emulator lacks, kept in memory. Merge queues and Actions are left to a test's own script.
import type { ForgeRequest } from "./front.ts";
import { refusal, type Serve } from "./github-git.ts";

type Item = Record<string, unknown>;
type Route = [pattern: RegExp, serve: (request: ForgeRequest, ...parts: string[]) => Promise<Response>];

/** Puts statuses, reactions, replies, edit history, a repository's comments, drafts and editable reviews before the emulator. */
export function fillGaps(emulator: Serve): Serve {
  const statuses = new Map<string, Item[]>();
  const reactions = new Map<string, Item[]>();
  const revisions = new Map<string, Item[]>();
  /** Fields that the emulator would not change, by node id. */
  const overrides = new Map<unknown, Item>();
  let lastId = 0;

  const read = async (request: ForgeRequest, path: string) =>
    (await (
      await emulator({ ...request, method: "GET", path, json: undefined, body: Buffer.alloc(0) })
    ).json()) as Item;

  async function graphql({ json = {} }: ForgeRequest): Promise<Response> {
    const { query, variables } = json as { query: string; variables: Item };
    if (query.startsWith("mutation")) {
      overrides.set(variables.id, { draft: query.includes("convertPullRequestToDraft") });
      return Response.json({ data: {} });
    }
    const nodes =
      revisions.get(`/repos/${variables.owner}/${variables.name}/issues/${variables.number}`) ?? [];
    const issue = {
      lastEditedAt: nodes[0]?.editedAt ?? null,
      editor: nodes[0]?.editor ?? null,
      userContentEdits: { nodes },
    };
    return Response.json({ data: { repository: { issue, pullRequest: { isMergeQueueEnabled: false } } } });
  }

  async function editIssue(request: ForgeRequest): Promise<Response> {
    const before = await read(request, request.path);
    if (request.json?.body !== undefined && request.json.body !== before.body) {
      const edit = { editedAt: new Date().toISOString(), editor: await read(request, "/user") };
      revisions.set(request.path, [
        edit,
        ...(revisions.get(request.path) ?? [{ editedAt: before.created_at, editor: before.user }]),
      ]);
    }
    return emulator(request);
  }

  async function listAllComments(request: ForgeRequest, issues = ""): Promise<Response> {
    const query = new URLSearchParams({ state: "all", per_page: "100" });
    const list = async (path: string) =>
      (await (await emulator({ ...request, path, query })).json()) as Item[];
    const commented = (await list(issues)).filter(({ comments }) => comments !== 0);
    const comments = await Promise.all(commented.map(({ number }) => list(`${issues}/${number}/comments`)));
    const since = request.query.get("since") ?? "";
    return Response.json(comments.flat().filter(({ updated_at }) => String(updated_at) >= since));
  }

  const routes: Route[] = [
    [/^GET (.*\/issues)\/comments$/, listAllComments],
    [/^POST \/graphql$/, graphql],
    [/^GET (.*\/reactions)$/, async (_, path) => Response.json(reactions.get(path) ?? [])],
    [
      /^POST (.*\/reactions)$/,
      async (request, path) => {
        const reaction = {
          ...request.json,
          user: await read(request, "/user"),
          created_at: new Date().toISOString(),
        };
        reactions.set(path, [...(reactions.get(path) ?? []), reaction]);
        return Response.json(reaction, { status: 201 });
      },
    ],
    [
      /^POST (.*\/comments)\/(\d+)\/replies$/,
      async (request, path, id) => {
        const parent = await read(request, `${path.replace(/\/\d+\/comments$/, "/comments")}/${id}`);
        const place = { path: parent.path, position: parent.position, commit_id: parent.commit_id };
        return emulator({
          ...request,
          path,
          json: { ...request.json, ...place, in_reply_to_id: Number(id) },
        });
      },
    ],
    [/^PATCH .*\/issues\/\d+$/, editIssue],
    [
      /^GET (.*)\/commits\/(\w+)\/statuses$/,
      async (_, repository, commit) => Response.json(statuses.get(`${repository} ${commit}`) ?? []),
    ],
    [
      /^POST (.*)\/statuses\/(\w+)$/,
      async ({ json }, repository, commit) => {
        const key = `${repository} ${commit}`;
        statuses.set(key, [{ id: ++lastId, ...json }, ...(statuses.get(key) ?? [])]);
        return Response.json({}, { status: 201 });
      },
    ],
    [
      // The emulator does not know a commit that was pushed.
      /^GET .*\/check-runs$/,
      (request) =>
        emulator(request).then((reply) =>
          reply.status === 404 ? Response.json({ total_count: 0, check_runs: [] }) : reply,
        ),
    ],
    [
      // It knows only the older way of placing a review's comments.
      /^POST .*\/reviews$/,
      (request) => {
        const comments = (request.json?.comments as Item[] | undefined)?.map((comment) => ({
          ...comment,
          position: comment.line,
        }));
        return emulator({ ...request, json: { ...request.json, comments } });
      },
    ],
    [
      /^PUT .*\/reviews\/\d+$/,
      async (request) => {
        const review = await read(request, request.path);
        if (!review.node_id) return refusal(404, "Not Found");
        overrides.set(review.node_id, { body: request.json?.body });
        return Response.json(review);
      },
    ],
  ];

  return async (request) => {
    const line = `${request.method} ${request.path}`;
    const [pattern, serve] = routes.find(([candidate]) => candidate.test(line)) ?? [];
    const reply = await (serve
      ? serve(request, ...(pattern?.exec(line)?.slice(1) ?? []))
      : emulator(request));
    if (!reply.ok || !request.path.includes("/pulls") || !reply.headers.get("content-type")?.includes("json"))
      return reply;
    const mend = (item: Item) => ({
      ...item,
      ...(item.line === null && { line: item.position }),
      ...overrides.get(item.node_id),
    });
    const data = (await reply.json()) as Item | Item[];
    return Response.json(Array.isArray(data) ? data.map(mend) : mend(data), reply);
  };
}
