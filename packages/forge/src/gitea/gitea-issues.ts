import { normalLabel } from "../core/labels.ts";
import type { Address } from "../hosted/address.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { Edit, IssueDialect, IssueEvent } from "../hosted/dialect.ts";
import { download } from "../hosted/download.ts";
import { parseReply } from "../hosted/json-transport.ts";
import { untilUpdated } from "../hosted/remember.ts";
import { takeTurns } from "../hosted/take-turns.ts";
import type { WireIssue, WireLabel, WireUser } from "../hosted/wire.ts";

type TimelineItem = {
  id: number;
  type: string;
  body: string;
  user: WireUser;
  created_at: string;
  label?: WireLabel | null;
};
type Dependency = WireIssue & { repository?: { full_name: string } };

const LABEL_COLOUR = "#5b4b8a";

function toEvents({ id, type, body, user: by, created_at, label }: TimelineItem): IssueEvent[] {
  const at = Date.parse(created_at);
  // The body is "1" when a label is put on, and empty when it is taken off.
  if (type === "label" && body === "1" && label) return [{ kind: "labelled", label: label.name, by, at }];
  if (type === "comment") return [{ kind: "commented", id: String(id), by, at }];
  return type === "change_title" ? [{ kind: "retitled", by, at }] : [];
}

/** Reads the menu of an issue's revisions, newest first. The oldest is the text as first written. */
function toEdits(menu: string, url: string, author: string): Edit[] | undefined {
  if (!menu.startsWith('{"results":')) return undefined;
  const { results } = parseReply<{ results: { name: string }[] | null }>(menu, url);
  const versions = (results ?? []).map(({ name }) => ({
    // The name that is shown can be any that its owner likes; the avatar's address has the real one.
    login: /^<img [^>]*?src="[^"]*\/user\/avatar\/([^/"]+)\//.exec(name)?.[1] ?? author,
    at: Date.parse(/<relative-time [^>]*datetime="([^"]+)"/.exec(name)?.[1] ?? ""),
  }));
  if (versions.some(({ at }) => Number.isNaN(at))) return undefined;
  // The author's first text is no edit. Within one second the menu has no order, so it need not come last.
  const first = versions.findLastIndex(({ login, at }) => login === author && at === versions.at(-1)?.at);
  return versions.toSpliced(first, 1);
}

/** `pages` is the address of the repository's web pages. */
export function giteaIssues(
  api: Api,
  { site, owner, name }: Address,
  pages: string,
  token: string | undefined,
): IssueDialect {
  const inTurn = takeTurns();
  // It is 404 where a repository has dependencies turned off.
  const listDependencies = async ({ number }: WireIssue) =>
    (await api.list<Dependency>(`/issues/${number}/dependencies`).catch(tolerate(404))) ?? [];
  // Adding a dependency updates the issue, but closing one does not.
  const readDependencies = untilUpdated(listDependencies, api.now, (found) => found.length === 0);

  async function findOrCreateLabel(wanted: string): Promise<WireLabel> {
    const labels = await api.list<WireLabel>("/labels");
    const found = labels.find((label) => normalLabel(label.name) === normalLabel(wanted));
    return found ?? api.write("POST", "/labels", { name: wanted, color: LABEL_COLOUR });
  }

  return {
    listFilter: (author) => ({ type: "issues", created_by: author }),
    labelId: ({ id }) => String(id),

    readEvents: async ({ number }) =>
      (await api.list<TimelineItem>(`/issues/${number}/timeline`, {}, { untilEmpty: true })).flatMap(
        toEvents,
      ),

    // The API has no edit history. The issue's page has, but takes no token, so only a public repository tells.
    async readEdits({ number, user }) {
      const url = `${pages}/issues/${number}/content-history/list`;
      const menu = await api
        .text(url, "application/json", { comment_id: "0" })
        .catch(tolerate(401, 403, 404));
      return menu === undefined ? undefined : toEdits(menu, url, user?.login ?? "ghost");
    },

    async readAttachment(_number, typed, mostBytes) {
      const url = URL.parse(typed, `${pages}/`);
      const id = /\/attachments\/([0-9a-f-]{36})$/.exec(url?.pathname ?? "")?.[1];
      const isHere = [site, pages].some((own) => new URL(own).origin === url?.origin);
      if (!id || !isHere) return { kind: "elsewhere" };
      // Only the id is taken from the text, so no text can point the token at another page.
      return download(new URL(`${pages}/attachments/${id}`), token && `token ${token}`, mostBytes);
    },

    async readLinks(issue) {
      const open = (await readDependencies(issue)).filter(({ state }) => state === "open");
      const isHere = (repository: string) => repository.toLowerCase() === `${owner}/${name}`.toLowerCase();
      return {
        blockedBy: open.map(({ number, repository }) =>
          repository && !isHere(repository.full_name)
            ? { number, repository: repository.full_name }
            : { number },
        ),
      };
    },

    async link(issue, { blockedBy = [] }) {
      const linked = blockedBy.length > 0 ? (await listDependencies(issue)).map(({ number }) => number) : [];
      for (const index of blockedBy.filter((number) => !linked.includes(number))) {
        await api
          .write("POST", `/issues/${issue.number}/dependencies`, { owner, repo: name, index })
          .catch(tolerate(404));
      }
    },

    async addLabels(number, names) {
      const path = `/issues/${number}/labels`;
      // By name, an organisation's labels are found too. A name that Gitea does not know is dropped in silence.
      const set = await api.write<WireLabel[]>("POST", path, { labels: names });
      for (const wanted of names.filter(
        (one) => !set.some((label) => normalLabel(label.name) === normalLabel(one)),
      )) {
        const { id } = await inTurn("labels", () => findOrCreateLabel(wanted));
        await api.write("POST", path, { labels: [id] });
      }
    },
  };
}
