// What the people of a test do. `TestRepository` asks for it in the same words on every forge.
import type { Person } from "../test-forge.ts";
import { inspect, isDraft, merge } from "./repository.ts";
import { type Call, itemOf, type Routes } from "./route.ts";
import { addItem, addNote, changeItem, found, type Item, type Note, nextId, now, userOf } from "./state.ts";

function show(item: Item) {
  const { iid, title, description, state, labels, author, merged_at, source_branch, target_branch, sha } =
    item.fields;
  return {
    number: iid,
    title,
    body: description ?? "",
    state: state === "opened" ? "open" : "closed",
    labels: labels.map((name) => ({ name })),
    user: { login: author.username },
    draft: isDraft(item),
    merged_at: merged_at ?? null,
    head: { ref: source_branch, sha },
    base: { ref: target_branch },
  };
}

const showNote = ({ id, body, author, position }: Note) => ({
  id,
  body,
  user: { login: author.username },
  path: position?.new_path,
});

const said = (call: Call): Note[] => itemOf(call).notes.filter(({ system }) => !system);

function edit(call: Call): void {
  const { title, body, state, assignees } = call.json;
  const state_event = state && (state === "closed" ? "close" : "reopen");
  changeItem(call.project, itemOf(call), call.by, { title, description: body, state_event });
  if (assignees) itemOf(call).fields.assignees = assignees.map(userOf);
}

function review(call: Call): void {
  const { project, by, json } = call;
  const item = itemOf(call);
  if (!json.event) return void item.drafts.add(by);
  if (json.body) addNote(project, item, by, json.body);
  for (const { path, line, body } of json.comments ?? []) {
    const position = {
      ...inspect(project, item).diff_refs,
      old_path: path,
      new_path: path,
      old_line: null,
      new_line: line,
    };
    addNote(project, item, by, body, { position });
  }
  if (json.event === "REQUEST_CHANGES") item.reviewers.set(by, "requested_changes");
  if (json.event !== "APPROVE") return;
  item.reviewers.set(by, "approved");
  addNote(project, item, by, "approved this merge request", { system: true });
}

function award(item: Item, by: Person, note?: Note): void {
  item.awards.push({ note: note?.id, name: "thumbsup", user: userOf(by), created_at: now() });
  if (note) note.updated_at = now();
}

export const PEOPLE_ROUTES: Routes = {
  "PUT /collaborators/*": ({ project, parts }) => void project.levels.set(parts[0] as Person, 30),
  "DELETE /collaborators/*": ({ project, parts }) => void project.levels.delete(parts[0] as Person),
  "POST /issues": ({ project, by, json }) =>
    show(addItem(project, "issues", by, { title: json.title, description: json.body })),
  "GET /issues/*": (call) => show(itemOf(call)),
  "PATCH /issues/*": edit,
  "POST /issues/*/labels": (call) =>
    changeItem(call.project, itemOf(call), call.by, { add_labels: call.json.labels }),
  "DELETE /issues/*/labels/*": (call) =>
    changeItem(call.project, itemOf(call), call.by, { remove_labels: call.parts.slice(1) }),
  "POST /issues/*/comments": (call) => showNote(addNote(call.project, itemOf(call), call.by, call.json.body)),
  "GET /issues/*/comments": (call) =>
    said(call)
      .filter(({ position }) => !position)
      .map(showNote),
  "POST /issues/*/reactions": (call) => award(itemOf(call), call.by),
  "POST /issues/comments/*/reactions"({ project, by, parts }) {
    const isMeant = ({ id }: Note) => id === Number(parts[0]);
    const item = found(project.items.find(({ notes }) => notes.some(isMeant)));
    award(item, by, item.notes.find(isMeant));
  },
  "GET /pulls"({ project }) {
    const requests = project.items.filter(({ kind }) => kind === "merge_requests");
    for (const item of requests) inspect(project, item);
    return requests.map(show);
  },
  "POST /pulls"({ project, by, json: { title, body, head, base } }) {
    return show(
      addItem(project, "merge_requests", by, {
        title,
        description: body,
        source_branch: head,
        target_branch: base,
      }),
    );
  },
  "GET /pulls/*": (call) => show(itemOf(call)),
  "PATCH /pulls/*": edit,
  "PUT /pulls/*/merge": (call) =>
    merge(call.project, itemOf(call), { squash: call.json.merge_method === "squash" }),
  "GET /pulls/*/comments": (call) =>
    said(call)
      .filter(({ position }) => position)
      .map(showNote),
  "POST /pulls/*/reviews": review,
  /** The caller's own unsent review, or else the notes that stand for Nightloom's. */
  "GET /pulls/*/reviews": (call) =>
    itemOf(call).drafts.has(call.by)
      ? [{ state: "PENDING" }]
      : said(call)
          .filter(({ body }) => body.startsWith("<!-- nightloom:review"))
          .map(showNote),
  "POST /statuses/*"({ project, parts: [sha = ""], json: { state, context, description } }) {
    project.statuses.push({
      id: nextId(),
      sha,
      name: context,
      status: state === "failure" ? "failed" : state,
      description,
    });
  },
};
