import type { Address } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { IssueDialect, IssueEvent } from "../hosted/dialect.ts";
import type { WireIssue, WireUser } from "../hosted/wire.ts";
import { githubAttachments } from "./github-attachments.ts";
import type { GitHubClient } from "./github-client.ts";

type GitHubIssue = WireIssue & {
  repository_url?: string;
  parent_issue_url?: string | null;
  sub_issues_summary?: { total: number; completed: number };
  issue_dependencies_summary?: { blocked_by: number };
};
type GitHubEvent = { event: string; actor: WireUser; created_at: string; label?: { name: string } };
type Editor = { editor: { login: string } | null };
type History = Editor & {
  lastEditedAt: string | null;
  userContentEdits: { nodes: (Editor & { editedAt: string })[] };
};

// Only GraphQL knows who edited a body.
const EDITS = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) {
      lastEditedAt
      editor { login }
      userContentEdits(first: 100) { nodes { editedAt editor { login } } }
    }
  }
}`;

const BLOCKERS = "dependencies/blocked_by";
const CHILDREN = "sub_issues";

function toEvents({ event, actor: by, created_at, label }: GitHubEvent): IssueEvent[] {
  const at = Date.parse(created_at);
  if (event === "labeled" && label) return [{ kind: "labelled", label: label.name, by, at }];
  return event === "renamed" ? [{ kind: "retitled", by, at }] : [];
}

export function githubIssues(client: GitHubClient, address: Address): IssueDialect {
  const { api, graphql } = client;
  const { owner, name } = address;
  /** Older Enterprise Servers have no links. A 404 costs quota each time, so it is asked for once. */
  const absent = new Set<string>();

  async function listLinked(number: number, relation: string): Promise<GitHubIssue[]> {
    if (absent.has(relation)) return [];
    const linked = await api.list<GitHubIssue>(`/issues/${number}/${relation}`).catch(tolerate(404));
    // The 404 is the relation's only if the issue itself is still there.
    if (!linked) await api.get(`/issues/${number}`).then(() => absent.add(relation));
    return linked ?? [];
  }

  const repositoryIn = (url: string | null | undefined) => /\/repos\/([^/]+\/[^/]+)/.exec(url ?? "")?.[1];

  return {
    listFilter: (author) => ({ creator: author?.endsWith("[bot]") ? undefined : author }),
    labelId: (label) => encodeURIComponent(label.name),
    addLabels: (number, labels) => api.write("POST", `/issues/${number}/labels`, { labels }),
    readAttachment: githubAttachments(client, address),
    readEvents: async ({ number }) =>
      (await api.list<GitHubEvent>(`/issues/${number}/events`)).flatMap(toEvents).sort((a, b) => a.at - b.at),

    async readEdits({ number }) {
      const history = (await graphql<{ repository: { issue: History } }>(EDITS, { owner, name, number }))
        ?.repository.issue;
      if (!history?.lastEditedAt) return history && [];
      const revisions = [
        { editor: history.editor, editedAt: history.lastEditedAt },
        ...history.userContentEdits.nodes,
      ];
      const edits = revisions.map(({ editedAt, editor }) => ({
        login: editor?.login ?? "ghost",
        at: Date.parse(editedAt),
      }));
      // The oldest revision is the text as first written.
      return edits.sort((a, b) => b.at - a.at).slice(0, Math.max(1, edits.length - 1));
    },

    async readLinks(issue: GitHubIssue) {
      const { issue_dependencies_summary: blockers, sub_issues_summary: children } = issue;
      const linked = [
        ...(blockers?.blocked_by === 0 ? [] : await listLinked(issue.number, BLOCKERS)),
        ...(children && children.total === children.completed
          ? []
          : await listLinked(issue.number, CHILDREN)),
      ];
      const here = repositoryIn(issue.repository_url);
      const blockedBy = linked
        .filter(({ state }) => state === "open")
        .map(({ number, repository_url }) =>
          repositoryIn(repository_url) === here
            ? { number }
            : { number, repository: repositoryIn(repository_url) },
        );
      const parent =
        repositoryIn(issue.parent_issue_url) === here ? Number(issue.parent_issue_url?.split("/").at(-1)) : 0;
      return parent ? { blockedBy, parent } : { blockedBy };
    },

    async link(issue, { parent, blockedBy = [] }) {
      async function add(number: number, relation: string, field: string, id: number): Promise<void> {
        const linked = await listLinked(number, relation);
        if (absent.has(relation) || linked.some((other) => other.id === id)) return;
        await api.write("POST", `/issues/${number}/${relation}`, { [field]: id });
      }
      if (parent !== undefined) await add(parent, CHILDREN, "sub_issue_id", issue.id);
      for (const number of blockedBy) {
        await add(issue.number, BLOCKERS, "issue_id", (await api.get<WireIssue>(`/issues/${number}`)).id);
      }
    },
  };
}
