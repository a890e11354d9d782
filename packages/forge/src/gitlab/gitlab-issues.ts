import pMap from "p-map";
import type { Tracker } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import { type Blocker, type Issue, type LabelChange, type NewIssue, OPENING } from "../core/issue.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { toComments } from "../hosted/hosted-comments.ts";
import { fitTitle, hasMark, mark, readMark, repeatWindowStart } from "../hosted/marks.ts";
import { otherAssignees } from "../hosted/people.ts";
import { takeTurns } from "../hosted/take-turns.ts";
import { gitlabHistory } from "./gitlab-history.ts";
import { labelKey, spellingsOf } from "./gitlab-labels.ts";
import type { Notes } from "./gitlab-notes.ts";
import type { GitLabPeople } from "./gitlab-people.ts";
import { restore } from "./quick-actions.ts";
import { type GitLabIssue, type Project, toUser } from "./wire.ts";

type Parts = { api: Api; path: string; people: GitLabPeople; notes: Notes; readProject(): Promise<Project> };
type Link = GitLabIssue & { link_type: string; project_id: number; references: { full: string } };

export function gitlabIssues(parts: Parts): Omit<Tracker, "listClosingPulls" | "readAttachment"> {
  const { api, path, people, notes, readProject } = parts;
  const history = gitlabHistory(api, people, notes);
  const inTurn = takeTurns();

  const toIssue = (issue: GitLabIssue): Issue => ({
    number: issue.iid,
    title: issue.title,
    body: readMark(restore(issue.description)).text,
    labels: [...new Set(issue.labels.map(labelKey))],
    state: issue.state === "opened" ? "open" : "closed",
    url: issue.web_url,
    reference: `${path}#${issue.iid}`,
    author: issue.author?.username,
  });

  async function find(number: number): Promise<GitLabIssue | undefined> {
    const issue = await api.get<GitLabIssue>(`/issues/${number}`).catch(tolerate(404));
    // A token that has lost sight of the project gets 404 too, and that must not read as "deleted".
    if (!issue) await api.get("");
    return issue;
  }

  async function need(number: number): Promise<GitLabIssue> {
    const issue = await find(number);
    if (issue) return issue;
    throw new ForgeError("refused", `${path} has no issue ${number}; check the number`, { status: 404 });
  }

  /** A merge request would show a confidential issue's title and fix to all who can see the project. */
  const wouldLeak = async ({ confidential }: GitLabIssue): Promise<boolean> =>
    Boolean(confidential) && (await readProject()).visibility !== "private";

  const listComments = async (number: number) =>
    toComments(await notes.said(await notes.list(`/issues/${number}`)), people);

  async function changeLabels(issue: GitLabIssue, { add = [], remove = [], byUser }: LabelChange) {
    const change = (fields: object) => api.write<GitLabIssue>("PUT", `/issues/${issue.iid}`, fields);
    const carried = (labels: string[]) =>
      issue.labels.filter((name) => labels.map(labelKey).includes(labelKey(name)));
    const adding: string[] = [];
    for (const label of add) {
      const present = carried([label]);
      if (present.length === 0) adding.push((await spellingsOf(api, label))[0] ?? label);
      else if (byUser && (await history.judgeTrust(issue, label)).trust.kind !== "trusted") {
        // Only a fresh label event shows that a trusted person has queued a held issue again.
        await change({ remove_labels: present });
        adding.push(...present);
      }
    }
    const removing = carried(remove).filter((name) => !carried(add).includes(name));
    if (adding.length + removing.length === 0) return issue;
    return change({ add_labels: adding, remove_labels: removing });
  }

  async function readBlockers({ iid }: GitLabIssue): Promise<Blocker[]> {
    const links = await api.get<Link[]>(`/issues/${iid}/links`);
    return links
      .filter(({ link_type, state }) => link_type === "is_blocked_by" && state === "opened")
      .map(({ iid: number, references }) => {
        const [repository] = references.full.split("#");
        return repository?.toLowerCase() === path.toLowerCase() ? { number } : { number, repository };
      });
  }

  function assigneesOf({ assignees = [] }: GitLabIssue): Promise<string[]> {
    const logins = assignees.map(({ username }) => username);
    return otherAssignees(logins, people, people.isPersonsToken);
  }

  async function findCreated(key: string): Promise<GitLabIssue | undefined> {
    const recent = await api.list<GitLabIssue>("/issues", {
      created_after: repeatWindowStart(api.now()),
      author_username: await people.me(),
    });
    const marked = recent
      .filter(({ description }) => hasMark(description, "issue", key))
      .map((issue) => ({ ...issue, user: toUser(issue.author) }));
    return (await people.keepOurs(marked)).at(-1);
  }

  async function createIssue({ key, title, body, labels, parent, blockedBy = [] }: NewIssue): Promise<Issue> {
    const fields = { title: fitTitle(title), description: mark("issue", key, body) };
    const issue = (await findCreated(key)) ?? (await api.write<GitLabIssue>("POST", "/issues", fields));
    const link = async (other: number, link_type: string) => {
      const target = { target_project_id: String((await readProject()).id), target_issue_iid: String(other) };
      // It is 409 for a link that is there, and 403 where the plan has no blocking issues.
      await api
        .write("POST", `/issues/${issue.iid}/links`, { ...target, link_type })
        .catch(tolerate(403, 409));
    };
    for (const blocker of blockedBy) await link(blocker, "is_blocked_by");
    if (parent) await link(parent, "relates_to");
    return toIssue(await changeLabels(issue, { add: labels }));
  }

  return {
    async listQueued(label) {
      const listed = new Map<number, GitLabIssue>();
      for (const labels of await spellingsOf(api, label)) {
        for (const issue of await api.list<GitLabIssue>("/issues", { state: "opened", labels }))
          listed.set(issue.iid, issue);
      }
      const open: GitLabIssue[] = [];
      const broken = [];
      for (const issue of [...listed.values()].sort((a, b) => a.iid - b.iid)) {
        const message = `${issue.web_url} is confidential, and its merge request would not be; make it public, or take "${label}" off`;
        if (await wouldLeak(issue)) broken.push({ number: issue.iid, file: issue.web_url, message });
        else open.push(issue);
      }
      const describe = async (issue: GitLabIssue) => ({
        ...toIssue(issue),
        ...(await history.judgeTrust(issue, label)),
        assignees: await assigneesOf(issue),
        blockedBy: await readBlockers(issue),
      });
      return {
        issues: await pMap(open, describe, { concurrency: 4 }),
        broken,
        listComments: async (number) =>
          listed.get(number)?.user_notes_count === 0 ? [] : listComments(number),
      };
    },

    async getIssue(number) {
      const issue = await find(number);
      return issue && toIssue(issue);
    },

    async getOpening(number) {
      const issue = await find(number);
      if (!issue || (await wouldLeak(issue))) return undefined;
      const edits = await history.readEdits(issue);
      const writers = await Promise.all([issue.author?.username, ...edits.by].map(people.isTrusted));
      return {
        id: OPENING,
        author: issue.author?.username ?? "ghost",
        body: `${issue.title}\n\n${toIssue(issue).body}`,
        trusted: writers.every(Boolean),
        ours: false,
        createdAt: Date.parse(issue.created_at),
        updatedAt: edits.at,
      };
    },

    listComments,
    findVoucher: history.findVoucher,
    upsertComment: (number, key, body) => notes.write(`/issues/${number}`, key, body),
    createIssue: (issue) => inTurn(`create ${issue.key}`, () => createIssue(issue)),

    async setLabels(number, change) {
      await inTurn(`labels ${number}`, async () => changeLabels(await need(number), change));
    },

    async closeIssue(number) {
      if ((await need(number)).state === "opened")
        await api.write("PUT", `/issues/${number}`, { state_event: "close" });
    },
  };
}
