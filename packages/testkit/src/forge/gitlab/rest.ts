// GitLab's REST API, as far as Nightloom uses it, on the free plan but for blocking issues.
import { branchesOf, diffsBetween, inspect, isDraft, merge, tryGit } from "./repository.ts";
import { type Call, itemOf, type Routes } from "./route.ts";
import {
  addItem,
  addNote,
  changeItem,
  editNote,
  found,
  type Item,
  type Note,
  type Project,
  Refusal,
  userOf,
} from "./state.ts";

const DEVELOPER = 30;

function asDeveloper(call: Call): Call {
  if ((call.project.levels.get(call.by) ?? 0) < DEVELOPER) throw new Refusal(403, "403 Forbidden");
  return call;
}

const showNote = ({ discussion: _discussion, editedAt: _editedAt, ...note }: Note) => note;

const showIssue = ({ fields, notes }: Item) => ({
  ...fields,
  user_notes_count: notes.filter(({ system }) => !system).length,
});

function showRequest(project: Project, item: Item) {
  const { diff_refs, merged } = inspect(project, item);
  const bars = { not_open: item.fields.state !== "opened", draft_status: isDraft(item), conflict: !merged };
  return {
    source_project_id: project.id,
    target_project_id: project.id,
    draft: isDraft(item),
    has_conflicts: !merged,
    detailed_merge_status: Object.entries(bars).find(([, holds]) => holds)?.[0] ?? "mergeable",
    diff_refs,
    ...item.fields,
  };
}

/** Newest first. */
function listItems({ project, query }: Call, kind: Item["kind"]): Item[] {
  const fits = (name: string, ...values: unknown[]) => !query.has(name) || values.includes(query.get(name));
  return project.items
    .filter((item) => item.kind === kind)
    .filter(({ fields }) => fits("state", fields.state, "all") && fits("labels", ...fields.labels))
    .filter(
      ({ fields }) =>
        fits("source_branch", fields.source_branch) && fits("author_username", fields.author.username),
    )
    .reverse();
}

function noteRoutes(kind: Item["kind"]): Routes {
  const noteOf = (call: Call) =>
    found(itemOf(call, kind).notes.find(({ id }) => id === Number(call.parts[1])));
  return {
    [`GET /${kind}/*/notes`](call) {
      const notes = itemOf(call, kind).notes.map(showNote);
      return call.query.get("sort") === "asc" ? notes : notes.reverse();
    },
    [`POST /${kind}/*/notes`]: (call) =>
      showNote(addNote(call.project, itemOf(call, kind), call.by, call.json.body)),
    [`PUT /${kind}/*/notes/*`](call) {
      editNote(call.project, noteOf(call), call.json.body);
      return showNote(noteOf(call));
    },
    [`DELETE /${kind}/*/notes/*`](call) {
      const { notes } = itemOf(call, kind);
      notes.splice(notes.indexOf(noteOf(call)), 1);
    },
  };
}

function awardsOf(call: Call) {
  const note = call.parts[1] ? Number(call.parts[1]) : undefined;
  const awards = itemOf(call, "issues").awards.filter((award) => award.note === note);
  return awards.map(({ name, user, created_at }) => ({ name, user, created_at }));
}

const issues: Routes = {
  ...noteRoutes("issues"),
  "GET /issues": (call) => listItems(call, "issues").map(showIssue),
  "POST /issues": ({ project, by, json }) => showIssue(addItem(project, "issues", by, json)),
  "GET /issues/*": (call) => showIssue(itemOf(call, "issues")),
  "PUT /issues/*"(call) {
    changeItem(call.project, itemOf(asDeveloper(call), "issues"), call.by, call.json);
    return showIssue(itemOf(call));
  },
  "GET /issues/*/resource_label_events": (call) => itemOf(call, "issues").labelEvents,
  "GET /issues/*/award_emoji": awardsOf,
  "GET /issues/*/notes/*/award_emoji": awardsOf,
  "GET /issues/*/links": (call) =>
    itemOf(call, "issues").links.map(({ iid, link_type }) => ({
      ...call.project.items[iid - 1]?.fields,
      link_type,
    })),
  "POST /issues/*/links"(call) {
    const { links } = itemOf(call, "issues");
    const iid = Number(call.json.target_issue_iid);
    if (links.some((link) => link.iid === iid)) throw new Refusal(409, "Issue(s) already assigned");
    links.push({ iid, link_type: call.json.link_type });
    return { link_type: call.json.link_type };
  },
  "GET /labels": ({ project, query }) =>
    [...project.labels]
      .filter((name) => name.toLowerCase().includes(query.get("search") ?? ""))
      .map((name) => ({ name })),
};

const requestOf = (call: Call): Item => itemOf(call, "merge_requests");

const mergeRequests: Routes = {
  ...noteRoutes("merge_requests"),
  "GET /merge_requests": (call) =>
    listItems(call, "merge_requests").map((item) => {
      const { diff_refs: _, ...listed } = showRequest(call.project, item);
      return listed;
    }),
  "POST /merge_requests"(call) {
    const { project, by, json } = asDeveloper(call);
    const isRival = ({ fields }: Item) =>
      fields.state === "opened" && fields.source_branch === json.source_branch;
    if (project.items.some(isRival))
      throw new Refusal(409, "Another open merge request already exists for this source branch");
    return showRequest(project, addItem(project, "merge_requests", by, json));
  },
  "GET /merge_requests/*": (call) => showRequest(call.project, requestOf(call)),
  "PUT /merge_requests/*"(call) {
    changeItem(call.project, requestOf(asDeveloper(call)), call.by, call.json);
    return showRequest(call.project, requestOf(call));
  },
  "PUT /merge_requests/*/merge"(call) {
    merge(call.project, requestOf(asDeveloper(call)), call.json);
    return showRequest(call.project, requestOf(call));
  },
  "GET /merge_requests/*/reviewers": (call) =>
    [...requestOf(call).reviewers].map(([person, state]) => ({ user: userOf(person), state })),
  "GET /merge_requests/*/diffs"(call) {
    const { base_sha, head_sha } = inspect(call.project, requestOf(call)).diff_refs;
    return diffsBetween(call.project, base_sha, head_sha);
  },
  "GET /merge_requests/*/raw_diffs"(call) {
    const { base_sha, head_sha } = inspect(call.project, requestOf(call)).diff_refs;
    return tryGit(call.project, "diff", base_sha, head_sha);
  },
  "GET /merge_requests/*/discussions": (call) =>
    [...Map.groupBy(requestOf(call).notes, ({ discussion }) => discussion)].map(([id, notes]) => ({
      id,
      individual_note: notes.length === 1 && !notes[0]?.position,
      notes: notes.map(showNote),
    })),
  "POST /merge_requests/*/discussions"(call) {
    const { body, position } = call.json;
    if (position.head_sha !== inspect(call.project, requestOf(call)).diff_refs.head_sha)
      throw new Refusal(400, '400 Bad request - Note {:line_code=>["can\'t be blank"]}');
    const note = addNote(call.project, requestOf(call), call.by, body, { position });
    return { id: note.discussion, individual_note: false, notes: [showNote(note)] };
  },
  "POST /merge_requests/*/discussions/*/notes"(call) {
    const { discussion, position } = found(
      requestOf(call).notes.find((note) => note.discussion === call.parts[1]),
    );
    return showNote(
      addNote(call.project, requestOf(call), call.by, call.json.body, { discussion, position }),
    );
  },
};

const showBranch = ([name, id]: [string, string]) => ({
  name,
  commit: { id },
  protected: false,
  developers_can_push: false,
  developers_can_merge: false,
});

/** A status from outside makes a pipeline of its own. Its id here is that of the commit's first status. */
const pipelineOf = ({ statuses }: Project, sha: unknown) => statuses.find((status) => status.sha === sha)?.id;

const repository: Routes = {
  "GET ": ({ project }) => ({
    id: project.id,
    visibility: "public",
    merge_method: "merge",
    squash_option: "default_off",
    ...project.settings,
  }),
  "GET /members/all": ({ project, query }) =>
    [...project.levels]
      .filter(([person]) => person.includes(query.get("query") ?? ""))
      .map(([person, access_level]) => ({ ...userOf(person), access_level })),
  "GET /protected_branches": () => [],
  "GET /repository/branches": ({ project, query }) =>
    [...branchesOf(project)]
      .filter(([name]) => `^${name}`.includes(query.get("search") ?? ""))
      .map(showBranch),
  "GET /repository/branches/*": ({ project, parts }) =>
    showBranch(found([...branchesOf(project)].find(([name]) => name === parts[0]))),
  "GET /repository/files/*/raw": ({ project, parts, query }) =>
    found(tryGit(project, "cat-file", "blob", `${query.get("ref")}:${parts[0]}`)),
  "GET /repository/compare": ({ project, query }) => ({
    diffs: diffsBetween(project, query.get("from") ?? "", query.get("to") ?? ""),
  }),
  "GET /repository/commits/*/merge_requests": ({ project, parts }) =>
    project.items.filter(({ fields }) => fields.sha === parts[0]).map(({ fields }) => fields),
  "GET /repository/commits/*/statuses"({ project, parts: [sha] }) {
    const newest = new Map(project.statuses.filter((one) => one.sha === sha).map((one) => [one.name, one]));
    return [...newest.values()].map((one) => ({
      ...one,
      allow_failure: false,
      pipeline_id: pipelineOf(project, sha),
    }));
  },
  "GET /pipelines"({ project, query }) {
    const id = pipelineOf(project, query.get("sha"));
    return id
      ? [{ id, project_id: project.id, sha: query.get("sha"), source: "external", status: "running" }]
      : [];
  },
  "GET /pipelines/*/jobs": () => [],
  "GET /pipelines/*/bridges": () => [],
};

export const REST: Routes = { ...issues, ...mergeRequests, ...repository };
