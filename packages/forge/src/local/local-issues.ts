import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { issueOfBranch, slugOf } from "../core/branch-name.ts";
import type { Tracker } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { BrokenIssue, Issue, QueuedIssue } from "../core/issue.ts";
import { changeLabels, normalLabel } from "../core/labels.ts";
import { safeKey } from "../core/safe-key.ts";
import type { Branches } from "./branches.ts";
import { readComments, writeComment } from "./comment-folder.ts";
import { Mistake } from "./front-matter.ts";
import { findStrayLabel, formatIssueFile, hasKey, type IssueText, rewriteLabels } from "./issue-file.ts";
import { createIssueReader, type IssueFile, listIssueFiles } from "./issue-folder.ts";
import type { Repository } from "./repository.ts";
import { listFolder, readRecord, writeRecord, writeText } from "./state-files.ts";

/** What the conductor has changed about an issue without writing its file. */
type Overlay = { add?: string[]; remove?: string[]; closed?: boolean };

type Reading = { kind: "read"; issue: Issue; text: IssueText } | { kind: "broken"; broken: BrokenIssue };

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
  const overlayOf = (number: number) => readRecord<Overlay>(overlayFile(number)) ?? {};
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

  function read(number: number, [file, twin]: [IssueFile, ...IssueFile[]], overlay: Overlay): Reading {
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

  function readAll(files: IssueFile[]): Reading[] {
    const overlaid = new Set(listFolder(overlayFolder));
    return [...Map.groupBy(files, (file) => file.number)].flatMap(([number, group]) => {
      if (number === undefined) return [];
      return read(number, group as [IssueFile], overlaid.has(`${number}.json`) ? overlayOf(number) : {});
    });
  }

  function find(number: number): Issue | undefined {
    const [file, ...twins] = listFiles().filter((candidate) => candidate.number === number);
    const reading = file && read(number, [file, ...twins], overlayOf(number));
    if (reading?.kind === "broken") throw new ForgeError("refused", reading.broken.message);
    return reading?.issue;
  }

  function need(number: number): Issue {
    const issue = find(number);
    if (issue) return issue;
    throw new ForgeError(
      "refused",
      `there is no issue ${number}; write ${join(folder ?? ownFolder, `${number}-any-name.md`)}`,
    );
  }

  /** Which of these issues have a merged pull request. */
  async function mergedAmong(issues: Issue[]): Promise<Set<number>> {
    const numbers = new Set(issues.map(({ number }) => number));
    const { names, pull } = await branches.snapshot();
    const merged = new Set<number>();
    for (const branch of names) {
      const number = issueOfBranch(branch) ?? 0;
      if (numbers.has(number) && (await pull(branch))?.state === "merged") merged.add(number);
    }
    return merged;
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

  return {
    async listQueued(typedLabel) {
      const label = normalLabel(typedLabel);
      const files = listFiles();
      const queued: QueuedIssue[] = [];
      const broken = findMisnamed(files, label);
      for (const reading of readAll(files)) {
        if (reading.kind === "broken") broken.push(reading.broken);
        if (reading.kind === "broken" || reading.issue.state === "closed") continue;
        const { issue, text } = reading;
        const stray = findStrayLabel(text, label);
        if (issue.labels.includes(label))
          queued.push({ ...issue, trust: { kind: "trusted" }, blockedBy: [] });
        else if (stray) broken.push(brokenBy({ number: issue.number, path: issue.url }, stray));
      }
      const merged = await mergedAmong(queued);
      return {
        issues: queued.filter(({ number }) => !merged.has(number)).sort((a, b) => a.number - b.number),
        broken,
        listComments,
      };
    },

    async getIssue(number) {
      const issue = find(number);
      return issue?.state === "open" && (await mergedAmong([issue])).has(number)
        ? { ...issue, state: "closed" }
        : issue;
    },

    async setLabels(number, change) {
      const { url: path } = need(number);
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
      };
      if (!inFile || Object.keys(before).length > 0) writeRecord(overlayFile(number), after);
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
      // A number whose file is gone may still have a branch, which the new issue must not inherit.
      const taken = [...files.map((file) => file.number), ...branchNames.map(issueOfBranch)];
      const number = taken.reduce<number>((highest, next = 0) => Math.max(highest, next), 0) + 1;
      writeText(
        join(shows ? ownFolder : folder, `${number}-${slugOf(issue.title)}.md`),
        formatIssueFile({ ...issue, key }),
      );
      return need(number);
    },

    closeIssue: async (number) =>
      writeRecord(overlayFile(number), { ...overlayOf(need(number).number), closed: true }),
    listComments,
    upsertComment: async (number, key, body) => writeComment(commentFolder(number), "nightloom", key, body),
    addComment: async (number, key, body) =>
      writeComment(commentFolder(need(number).number), "user", key, body),
  };
}
