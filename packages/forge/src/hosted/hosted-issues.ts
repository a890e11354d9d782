import pMap from "p-map";
import type { Tracker } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { Issue, LabelChange, NewIssue } from "../core/issue.ts";
import { changeLabels, normalLabel } from "../core/labels.ts";
import { type Api, tolerate } from "./api.ts";
import type { IssueDialect } from "./dialect.ts";
import { type Conversation, toComments } from "./hosted-comments.ts";
import { trustJudge } from "./judge-trust.ts";
import { fitTitle, hasMark, mark, readMark } from "./marks.ts";
import type { People } from "./people.ts";
import { recallComments } from "./recall-comments.ts";
import { takeTurns } from "./take-turns.ts";
import type { WireIssue } from "./wire.ts";

/** How far back `createIssue` looks for an issue that an earlier call made. */
const REPEAT_WINDOW_MS = 30 * 24 * 3600_000;

const labelsOf = (issue: WireIssue): string[] => [
  ...new Set(issue.labels?.map(({ name }) => normalLabel(name))),
];

export function hostedIssues(
  api: Api,
  dialect: IssueDialect,
  people: People,
  fullName: string,
): Omit<Tracker, keyof Conversation> {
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
      if ((await judgeTrust(issue, label)).kind !== "trusted") renewed.push(label);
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

  async function findCreated(key: string): Promise<WireIssue | undefined> {
    const since = new Date(api.now() - REPEAT_WINDOW_MS).toISOString().replace(/T.*/, "T00:00:00Z");
    const recent = await api.list<WireIssue>("/issues", {
      state: "all",
      since,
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
      const describe = async (issue: WireIssue) => ({
        ...toIssue(issue),
        trust: await judgeTrust(issue, label),
        ...(await dialect.readLinks(issue)),
      });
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

    setLabels: (number, change) =>
      inTurn(`labels ${number}`, async () => changeIssueLabels(await need(number), change)),

    createIssue: (issue) => inTurn(`create ${issue.key}`, () => createIssue(issue)),

    async closeIssue(number) {
      if ((await need(number)).state === "open")
        await api.write("PATCH", `/issues/${number}`, { state: "closed" });
    },
  };
}
