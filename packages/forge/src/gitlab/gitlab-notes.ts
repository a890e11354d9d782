import { type Api, tolerate } from "../hosted/api.ts";
import { hasMark, mark } from "../hosted/marks.ts";
import type { People } from "../hosted/people.ts";
import { takeTurns } from "../hosted/take-turns.ts";
import type { WireComment } from "../hosted/wire.ts";
import { type Note, type Project, toComment } from "./wire.ts";

/** Issues and merge requests are numbered apart, so a conversation is named by its path. */
export type Noteable = `/issues/${number}` | `/merge_requests/${number}`;

type Kind = Parameters<typeof mark>[0];

export type Notes = ReturnType<typeof gitlabNotes>;

const INTERNAL = "(An internal note. It is left out, because the merge request can be read more widely.)";

export function gitlabNotes(api: Api, people: People, readProject: () => Promise<Project>) {
  const inTurn = takeTurns();

  /** Oldest first, GitLab's own among them. It drops notes that the token may not see after it has cut the page. */
  const list = (on: Noteable) =>
    api.list<Note>(`${on}/notes`, { sort: "asc", order_by: "created_at" }, { untilEmpty: true });

  /** What people wrote, without the text that must not reach a public merge request. */
  async function said(notes: Note[]): Promise<WireComment[]> {
    const hides = notes.some(({ internal }) => internal) && (await readProject()).visibility !== "private";
    return notes
      .filter(({ system }) => !system)
      .map((note) => toComment(hides && note.internal ? { ...note, body: INTERNAL } : note));
  }

  async function findOurs(on: Noteable, kind: Kind, key?: string): Promise<WireComment[]> {
    const comments = await said(await list(on));
    return people.keepOurs(comments.filter(({ body }) => hasMark(body, kind, key)));
  }

  /** Makes `body` the only one of `ours`. A write that timed out can land after its repeat has looked for it. */
  async function replace(on: Noteable, [first, ...repeats]: WireComment[], body: string): Promise<void> {
    if (!first) await api.write("POST", `${on}/notes`, { body });
    else if (first.body !== body) await api.write("PUT", `${on}/notes/${first.id}`, { body });
    for (const { id } of repeats) await api.write("DELETE", `${on}/notes/${id}`).catch(tolerate(404));
  }

  return {
    list,
    said,
    findOurs,
    replace,
    /** One note for each key. */
    write: (on: Noteable, key: string, text: string) =>
      inTurn(`${on} ${key}`, async () => {
        const ours = await findOurs(on, "comment", key);
        await replace(on, ours, mark("comment", key, text).trimEnd());
      }),
  };
}
