import pMap from "p-map";
import type { Tracker } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import { type Issue, type LabelChange, type NewIssue, OPENING, type QueuedIssue } from "../core/issue.ts";
import { changeLabels, normalLabel } from "../core/labels.ts";
import { type Api, tolerate } from "./api.ts";
import type { IssueDialect } from "./dialect.ts";
import { attachmentsOf, type Conversation, toComments } from "./hosted-comments.ts";
import { trustJudge } from "./judge-trust.ts";
import { fitTitle, hasMark, mark, readMark, repeatWindowStart } from "./marks.ts";
import { otherAssignees, type People } from "./people.ts";
import { recallComments } from "./recall-comments.ts";
import { takeTurns } from "./take-turns.ts";
import type { WireIssue, WireUser } from "./wire.ts";

type Reaction = { content: string; user: WireUser; created_at: string };

const labelsOf = (issue: WireIssue): string[] => [
  ...new Set(issue.labels?.map(({ name }) => normalLabel(name))),
];

export function hostedIssues(
  api: Api,
  dialect: IssueDialect,
  people: People,
  fullName: string,
  isPersonsToken: () => Promise<boolean>,
): Omit<Tracker, keyof Conversation | "listClosingPulls"> {
  const judgeTrust = trustJudge(dialect, people, api.now);
  const inTurn = takeTurns();
  const commentReader = recallComments(api);

  const toIssue = (issue: WireIssue): Issue => ({
    number: issue.number,
    title: issue.title,
    body: readMark(issue.body).text,
    labels: labelsOf(issue),
    state: issue.state === "open" ? "open" : "closed",
    url: issue.html_url,
    reference: `${fullName}#${issue.number}`,
    author: issue.user?.login,
    ...attachmentsOf(issue),
  });

  async function find(number: number): Promise<WireIssue | undefined> {
    const issue = await api.get<WireIssue>(`/issues/${number}`).catch(tolerate(404, 410));
    // A token that has lost sight of the repository gets 404 too, and that must not read as "deleted".
    if (!issue) await api.get("");
    // An issue that was moved to another repository answers from there.
    return issue?.number === number && !issue.pull_request ? issue : undefined;
  }

  async function need(number: number): Promise<WireIssue> {
    const issue = await find(number);
    if (issue) return issue;
    throw new ForgeError("refused", `${fullName} has no issue ${number}; check the number`, { status: 404 });
  }

  async function changeIssueLabels(
    issue: WireIssue,
    { add = [], remove = [], byUser }: LabelChange,
  ): Promise<void> {
    const before = labelsOf(issue);
    const after = changeLabels(before, { add, remove }).map(normalLabel);
    const renewed: string[] = [];
    // Only a fresh label event shows that a trusted person has queued a held issue again.
    for (const label of byUser ? add.map(normalLabel).filter((name) => before.includes(name)) : []) {
      if ((await judgeTrust(issue, label)).trust.kind !== "trusted") renewed.push(label);
    }
    const drop = async (names: string[]) => {
      for (const label of issue.labels?.filter(({ name }) => names.includes(normalLabel(name))) ?? []) {
        await api
          .write("DELETE", `/issues/${issue.number}/labels/${dialect.labelId(label)}`)
          .catch(tolerate(404));
      }
    };
    await drop(renewed);
    // Adding comes first, so that a crash in between leaves a label too many and never an issue with none.
    const missing = add.filter(
      (name) => !before.includes(normalLabel(name)) || renewed.includes(normalLabel(name)),
    );
    if (missing.length > 0) await dialect.addLabels(issue.number, missing);
    await drop(before.filter((name) => !after.includes(name)));
  }

  /** An issue's own time also moves with each comment and label. */
  async function lastEditOf(issue: WireIssue): Promise<number> {
    const edits = await dialect.readEdits(issue);
    if (!edits) return Date.parse(issue.updated_at);
    const retitled = (await dialect.readEvents(issue)).filter(({ kind }) => kind === "retitled");
    const made = [issue, ...(issue.assets ?? [])].map(({ created_at }) => Date.parse(created_at));
    return Math.max(...made, ...[...edits, ...retitled].map(({ at }) => at));
  }

  async function findCreated(key: string): Promise<WireIssue | undefined> {
    const recent = await api.list<WireIssue>("/issues", {
      state: "all",
      since: repeatWindowStart(api.now()),
      ...dialect.listFilter(await people.me()),
    });
    return (await people.keepOurs(recent.filter(({ body }) => hasMark(body, "issue", key)))).at(-1);
  }

  async function createIssue({ key, title, body, labels, parent, blockedBy }: NewIssue): Promise<Issue> {
    const issue =
      (await findCreated(key)) ??
      (await api.write<WireIssue>("POST", "/issues", {
        title: fitTitle(title),
        body: mark("issue", key, body),
      }));
    await dialect.link(issue, { parent, blockedBy });
    await changeIssueLabels(issue, { add: labels });
    return { ...toIssue(issue), labels: changeLabels(labelsOf(issue), { add: labels?.map(normalLabel) }) };
  }

  return {
    async listQueued(typedLabel) {
      const label = normalLabel(typedLabel);
      const listed = await api.list<WireIssue>("/issues", {
        state: "open",
        labels: typedLabel,
        ...dialect.listFilter(),
      });
      // Gitea ignores a filter on a label that it does not know, and pages can overlap while issues change.
      const queued = new Map(
        listed
          .filter((issue) => !issue.pull_request && labelsOf(issue).includes(label))
          .map((issue) => [issue.number, issue]),
      );
      async function describe(issue: WireIssue): Promise<QueuedIssue> {
        const { trust, queued } = await judgeTrust(issue, label);
        // Attaching a file is no edit, so nobody may have seen a stranger's later ones.
        const seen = issue.assets?.filter(({ created_at }) => Date.parse(created_at) <= (queued?.at ?? 0));
        const hasLater = seen?.length !== issue.assets?.length;
        const assets = hasLater && !(await people.isTrusted(issue.user?.login)) ? seen : issue.assets;
        const logins = (issue.assignees ?? []).flatMap((user) => user?.login ?? []);
        const links = await dialect.readLinks(issue);
        return {
          ...toIssue({ ...issue, assets }),
          trust,
          queued,
          assignees: await otherAssignees(logins, people, isPersonsToken),
          ...links,
        };
      }
      const issues = await pMap(queued.values(), describe, { concurrency: 4 });
      const readComments = commentReader();
      return {
        issues: issues.sort((a, b) => a.number - b.number),
        broken: [],
        listComments: async (number) =>
          toComments(await readComments(queued.get(number) ?? (await need(number))), people),
      };
    },

    async getIssue(number) {
      const issue = await find(number);
      return issue && toIssue(issue);
    },

    async getOpening(number) {
      const issue = await find(number);
      if (!issue) return undefined;
      const trusted = await people.isTrusted(issue.user?.login);
      return {
        id: OPENING,
        author: issue.user?.login ?? "ghost",
        body: `${issue.title}\n\n${readMark(issue.body).text}`,
        trusted,
        ours: false,
        createdAt: Date.parse(issue.created_at),
        updatedAt: trusted ? Date.parse(issue.updated_at) : await lastEditOf(issue),
        ...attachmentsOf(issue),
      };
    },

    async findVoucher(number, { id, createdAt, updatedAt }) {
      const path = id === OPENING ? `/issues/${number}` : `/issues/comments/${id}`;
      const reactions = await api.list<Reaction>(`${path}/reactions`).catch(tolerate(403, 404));
      for (const { content, user, created_at } of reactions ?? []) {
        // An edit in the reaction's own second may have come after it.
        const sawThisText = updatedAt === createdAt || Date.parse(created_at) > updatedAt;
        if (content === "+1" && sawThisText && (await people.isTrusted(user?.login))) return user?.login;
      }
      return undefined;
    },

    readAttachment: dialect.readAttachment,

    setLabels: (number, change) =>
      inTurn(`labels ${number}`, async () => changeIssueLabels(await need(number), change)),

    createIssue: (issue) => inTurn(`create ${issue.key}`, () => createIssue(issue)),

    async closeIssue(number) {
      if ((await need(number)).state === "open")
        await api.write("PATCH", `/issues/${number}`, { state: "closed" });
    },
  };
}
