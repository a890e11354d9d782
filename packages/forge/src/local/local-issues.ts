import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { branchName, isOwnBranch, issueOfBranch, slugOf } from "../core/branch-name.ts";
import type { Tracker } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import { type BrokenIssue, type Issue, OPENING, type QueuedIssue } from "../core/issue.ts";
import { changeLabels, normalLabel } from "../core/labels.ts";
import type { PullRequest } from "../core/pull-request.ts";
import { safeKey } from "../core/safe-key.ts";
import type { Branches } from "./branches.ts";
import { readComments, writeComment } from "./comment-folder.ts";
import { Mistake } from "./front-matter.ts";
import { findStrayLabel, formatIssueFile, hasKey, type IssueText, rewriteLabels } from "./issue-file.ts";
import { createIssueReader, type IssueFile, listIssueFiles } from "./issue-folder.ts";
import { readAttachment } from "./read-attachment.ts";
import type { Repository } from "./repository.ts";
import { type Identity, identityOf, isAnotherIssue } from "./reused-number.ts";
import { listFolder, readJson, writeJson, writeText } from "./state-files.ts";

/** What the conductor has changed about an issue without writing its file. */
type Overlay = { add?: string[]; remove?: string[]; closed?: boolean; identity?: Identity };

type ReadResult = { kind: "read"; issue: Issue; text: IssueText } | { kind: "broken"; broken: BrokenIssue };

type Parts = { repository: Repository; branches: Branches; folder: string | undefined; stateDir: string };

const brokenBy = ({ path, number }: IssueFile, { line, message }: Mistake): BrokenIssue => ({
  number,
  file: path,
  message: `${path}:${line}: ${message}`,
});

/** Issues as Markdown files. What would show in the user's `git status` is written to the state folder instead. */
export function localIssues({ repository, branches, folder, stateDir }: Parts): Tracker {
  const readText = createIssueReader();
  const ownFolder = join(stateDir, "issues");
  const overlayFolder = join(stateDir, "labels");
  const overlayFile = (number: number) => join(overlayFolder, `${number}.json`);
  const overlayOf = (number: number) => readJson<Overlay>(overlayFile(number)) ?? {};
  const commentFolder = (number: number) => join(stateDir, "comments", String(number));

  const listComments = async (number: number) => readComments(commentFolder(number));

  function needFolder(): void {
    if (folder === undefined || statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
    throw new ForgeError("refused", `there is no issues folder at ${folder}; create it, or correct "issues"`);
  }

  function listFiles(): IssueFile[] {
    needFolder();
    return listIssueFiles([...new Set([folder ?? ownFolder, ownFolder])]);
  }

  function read(number: number, [file, twin]: [IssueFile, ...IssueFile[]], overlay: Overlay): ReadResult {
    const text = twin
      ? new Mistake(1, `${twin.path} has the number ${number} too; renumber one of them`)
      : readText(file.path);
    if (text instanceof Mistake) return { kind: "broken", broken: brokenBy(file, text) };
    const state = text.closed || overlay.closed ? "closed" : "open";
    const { title, body } = text;
    const labels = changeLabels(text.labels, overlay);
    return {
      kind: "read",
      text,
      issue: { number, title, body, labels, state, url: file.path, reference: basename(file.path) },
    };
  }

  function readAll(files: IssueFile[]): ReadResult[] {
    const overlaid = new Set(listFolder(overlayFolder));
    return [...Map.groupBy(files, (file) => file.number)].flatMap(([number, group]) => {
      if (number === undefined) return [];
      return read(number, group as [IssueFile], overlaid.has(`${number}.json`) ? overlayOf(number) : {});
    });
  }

  function find(number: number): Issue | undefined {
    const [file, ...twins] = listFiles().filter((candidate) => candidate.number === number);
    const result = file && read(number, [file, ...twins], overlayOf(number));
    if (result?.kind === "broken") throw new ForgeError("refused", result.broken.message);
    return result?.issue;
  }

  function need(number: number): Issue {
    const issue = find(number);
    if (issue) return issue;
    throw new ForgeError(
      "refused",
      `there is no issue ${number}; write ${join(folder ?? ownFolder, `${number}-any-name.md`)}`,
    );
  }

  /** The pull requests of these issues that are merged or closed. */
  async function endedAmong(issues: Issue[]): Promise<Map<number, PullRequest>> {
    const numbers = new Set(issues.map(({ number }) => number));
    const { names, pull } = await branches.snapshot();
    const ended = new Map<number, PullRequest>();
    for (const branch of names) {
      const number = issueOfBranch(branch) ?? 0;
      const found = numbers.has(number) ? await pull(branch) : undefined;
      // What is merged into the branch under it has not reached the base yet.
      if (found?.state === "merged" && isOwnBranch(found.base)) continue;
      if (found && found.state !== "open" && ended.get(number)?.state !== "merged") ended.set(number, found);
    }
    return ended;
  }

  /** What had this issue's number before it, if anything did. */
  function findPredecessor(issue: Issue, ended: PullRequest | undefined): string | undefined {
    const { identity, closed = false } = overlayOf(issue.number);
    if (identity) {
      const fate = closed ? "merged" : (ended?.state ?? "open");
      return isAnotherIssue(identity, identityOf(issue), fate) ? `"${identity.title}"` : undefined;
    }
    return ended?.state === "merged" && ended.branch !== branchName(issue)
      ? `the merged branch ${ended.branch}`
      : undefined;
  }

  /** A number whose file is gone may still have a branch or labels, which a new issue must not inherit. */
  function freeNumber(files: IssueFile[], branchNames: string[]): number {
    const labelled = listFolder(overlayFolder).map((name) => Number.parseInt(name, 10) || 0);
    const taken = [...files.map((file) => file.number), ...branchNames.map(issueOfBranch), ...labelled];
    return taken.reduce<number>((highest, next = 0) => Math.max(highest, next), 0) + 1;
  }

  /** Other files, such as a README, may lie in the folder. Only one that tries to be queued is a mistake. */
  function findMisnamed(files: IssueFile[], label: string): BrokenIssue[] {
    const mistake = new Mistake(
      1,
      'this file is queued, but not named like an issue; rename it to "NUMBER-any-name.md"',
    );
    return files.flatMap((file) => {
      const text = file.number === undefined ? readText(file.path) : mistake;
      return text instanceof Mistake || text.closed || !text.labels.includes(label)
        ? []
        : brokenBy(file, mistake);
    });
  }

  /** The issues that carry the label, in their file or through the conductor, and the files that cannot be read. */
  function sortFiles(files: IssueFile[], label: string): { asking: Issue[]; broken: BrokenIssue[] } {
    const broken = findMisnamed(files, label);
    const asking: Issue[] = [];
    for (const result of readAll(files)) {
      if (result.kind === "broken") broken.push(result.broken);
      if (result.kind === "broken" || result.text.closed) continue;
      const { issue, text } = result;
      const stray = issue.state === "open" && findStrayLabel(text, label);
      // What is kept for the number may hide the label in the file.
      if (issue.labels.includes(label) || text.labels.includes(label)) asking.push(issue);
      else if (stray) broken.push(brokenBy({ number: issue.number, path: issue.url }, stray));
    }
    return { asking, broken };
  }

  return {
    async listQueued(typedLabel) {
      const label = normalLabel(typedLabel);
      const files = listFiles();
      const { asking, broken } = sortFiles(files, label);
      const ended = await endedAmong(asking);
      const queued: QueuedIssue[] = [];
      for (const issue of asking) {
        const pull = ended.get(issue.number);
        const predecessor = findPredecessor(issue, pull);
        if (predecessor) {
          const free = freeNumber(files, (await branches.snapshot()).names);
          const message = `the number ${issue.number} belongs to ${predecessor}; give this file a new one, such as ${free}, or add "state: closed" if it is the same issue`;
          broken.push(brokenBy({ number: issue.number, path: issue.url }, new Mistake(1, message)));
        } else if (issue.state === "open" && issue.labels.includes(label) && pull?.state !== "merged") {
          queued.push({ ...issue, trust: { kind: "trusted" }, blockedBy: [] });
        }
      }
      return { issues: queued.sort((a, b) => a.number - b.number), broken, listComments };
    },

    async getIssue(number) {
      const issue = find(number);
      const pull = issue?.state === "open" ? (await endedAmong([issue])).get(number) : undefined;
      return issue && pull?.state === "merged" ? { ...issue, state: "closed" } : issue;
    },

    async getOpening(number) {
      const issue = find(number);
      if (!issue) return undefined;
      const time = Math.floor(statSync(issue.url).mtimeMs);
      const body = `${issue.title}\n\n${issue.body}`;
      return {
        id: OPENING,
        author: "user",
        body,
        trusted: true,
        ours: false,
        createdAt: time,
        updatedAt: time,
      };
    },

    // Here everyone is trusted, and the only pull requests are ours.
    findVoucher: async () => undefined,
    listClosingPulls: async () => new Map(),
    readAttachment: async (number, url, mostBytes) => readAttachment(need(number).url, url, mostBytes),

    async setLabels(number, change) {
      const issue = need(number);
      const path = issue.url;
      // Only a changed issue is worth asking git about.
      const isKnown = isDeepStrictEqual(overlayOf(number).identity, identityOf(issue));
      const isAnother = !isKnown && findPredecessor(issue, (await endedAmong([issue])).get(number));
      const inFile = change.byUser || !(await repository.wouldShow(realpathSync(path)));
      const add = (change.add ?? []).map(normalLabel);
      const remove = changeLabels((change.remove ?? []).map(normalLabel), { remove: add });
      if (inFile) {
        const text = readFileSync(path, "utf8");
        const rewritten = rewriteLabels(text, change);
        if (rewritten !== text) writeText(path, rewritten);
      }
      const before = overlayOf(number);
      const named = [...add, ...remove];
      const after: Overlay = {
        add: changeLabels(before.add ?? [], { remove: named, add: inFile ? [] : add }),
        remove: changeLabels(before.remove ?? [], { remove: named, add: inFile ? [] : remove }),
        closed: before.closed && !change.byUser,
        identity: isAnother ? before.identity : identityOf(issue),
      };
      if (JSON.stringify(after) !== JSON.stringify(before)) writeJson(overlayFile(number), after);
    },

    async createIssue(issue) {
      needFolder();
      const shows =
        folder === undefined || (await repository.wouldShow(join(realpathSync(folder), "0-new.md")));
      const { names: branchNames } = await branches.snapshot();
      const key = safeKey(issue.key);
      const files = listFiles();
      const earlier = files.find(({ path }) => {
        const text = readText(path);
        return !(text instanceof Mistake) && hasKey(text, key);
      });
      if (earlier?.number !== undefined) return need(earlier.number);
      const number = freeNumber(files, branchNames);
      writeText(
        join(shows ? ownFolder : folder, `${number}-${slugOf(issue.title)}.md`),
        formatIssueFile({ ...issue, key }),
      );
      return need(number);
    },

    closeIssue: async (number) =>
      writeJson(overlayFile(number), { ...overlayOf(need(number).number), closed: true }),
    listComments,
    upsertComment: async (number, key, body) => writeComment(commentFolder(number), key, body),
  };
}
