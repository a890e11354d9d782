// Who labelled, edited and vouched for an issue, and when.
import type { Tracker } from "../core/forge.ts";
import { OPENING } from "../core/issue.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { IssueEvent } from "../hosted/dialect.ts";
import { trustJudge } from "../hosted/judge-trust.ts";
import type { People } from "../hosted/people.ts";
import { labelKey } from "./gitlab-labels.ts";
import type { Notes } from "./gitlab-notes.ts";
import { type GitLabIssue, type Note, toUser, type User } from "./wire.ts";

type LabelEvent = { action: string; label: { name: string } | null; user: User | null; created_at: string };
type Award = { name: string; user: User; created_at: string };
type LastEdit = { data?: { note?: { lastEditedAt: string | null; lastEditedBy: object | null } | null } };

/** When an edit ticks or clears a box, GitLab records only that, whatever else the edit changed. */
const EDITED =
  /^(?:<p>)?(?:changed (?:title from|the description)|marked the (?:checklist|task table) item )/;
const isEdit = ({ system, body }: Note): boolean => system && EDITED.test(body);

export function gitlabHistory(api: Api, people: People, notes: Notes) {
  async function readEvents({ number }: { number: number }): Promise<IssueEvent[]> {
    const path = `/issues/${number}/resource_label_events`;
    const labelled = (await api.list<LabelEvent>(path, {}, { untilEmpty: true })).flatMap(
      ({ action, label, user, created_at }): IssueEvent[] =>
        action === "add" && label
          ? [{ kind: "labelled", label: labelKey(label.name), by: toUser(user), at: Date.parse(created_at) }]
          : [],
    );
    // A Reporter can edit anyone's issue, so an edit of the description counts as one of the title does.
    const edited = (await notes.list(`/issues/${number}`)).filter(isEdit).map(
      ({ author, created_at }): IssueEvent => ({
        kind: "retitled",
        by: toUser(author),
        at: Date.parse(created_at),
      }),
    );
    return [...labelled, ...edited].sort((a, b) => a.at - b.at);
  }

  const judge = trustJudge({ readEvents, readEdits: async () => [] }, people, api.now);

  /** An emoji moves a note's `updated_at` too. Only GraphQL says when its text changed. */
  async function lastEditOfNote(id: string, otherwise: number): Promise<number> {
    const query = "query($id: NoteID!) { note(id: $id) { lastEditedAt lastEditedBy { id } } }";
    const reply = await api
      .write<LastEdit>("POST", api.root.replace(/v4$/, "graphql"), {
        query,
        variables: { id: `gid://gitlab/Note/${id}` },
      })
      .catch(tolerate(403, 404));
    const note = reply?.data?.note;
    if (note?.lastEditedBy === null) return 0;
    return Date.parse(note?.lastEditedAt ?? "") || otherwise;
  }

  const findVoucher: Tracker["findVoucher"] = async (number, { id, updatedAt }) => {
    const path = `/issues/${number}${id === OPENING ? "" : `/notes/${id}`}/award_emoji`;
    const awards = (await api.list<Award>(path).catch(tolerate(403, 404))) ?? [];
    for (const { name, user, created_at } of awards) {
      if (name !== "thumbsup" || !(await people.isTrusted(user.username))) continue;
      const editedAt = id === OPENING ? updatedAt : await lastEditOfNote(id, updatedAt);
      if (Date.parse(created_at) > editedAt) return user.username;
    }
    return undefined;
  };

  return {
    findVoucher,

    judgeTrust({ iid, description, author, created_at, updated_at }: GitLabIssue, label: string) {
      const issue = { number: iid, body: description, user: toUser(author), created_at, updated_at };
      return judge(issue, labelKey(label));
    },

    /** When an issue's text last changed, and who has had a hand in it. */
    async readEdits(issue: GitLabIssue) {
      const edits = (await notes.list(`/issues/${issue.iid}`)).filter(isEdit);
      return {
        at: Date.parse((edits.at(-1) ?? issue).created_at),
        by: edits.map(({ author }) => author?.username),
      };
    },
  };
}
