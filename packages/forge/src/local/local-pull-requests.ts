import { existsSync, readFileSync } from "node:fs";
import { isOwnBranch, issueOfBranch } from "../core/branch-name.ts";
import type { CodeHost } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import { describeText, keepEdits, type PullText } from "../core/keep-edits.ts";
import type { PullRequest } from "../core/pull-request.ts";
import { quoteComment } from "../core/quote-comment.ts";
import { quoteRemark } from "../core/remarks.ts";
import { settleMerge } from "../core/settle-merge.ts";
import type { Branches, PullRecord } from "./branches.ts";
import { readComments, writeComment } from "./comment-folder.ts";
import { describeChange, PLAIN_DIFF } from "./detect-merge.ts";
import { mergeBranch } from "./merge-branch.ts";
import type { Repository } from "./repository.ts";
import { writeJson, writeText } from "./state-files.ts";

/** Pull requests as branches in the repository, each with a Markdown report in the state folder. */
export function localPullRequests(
  repository: Repository,
  branches: Branches,
): Omit<CodeHost, "remote" | "defaultBranch" | "checks" | "rerun" | "readAccount" | "readBranchRules"> {
  const findPullRequest = async (branch: string) => (await branches.snapshot()).pull(branch);
  const findBranch = async (issue: number) =>
    (await branches.snapshot()).names.find((name) => issueOfBranch(name) === issue);

  async function changeOf(pull: PullRequest) {
    const recorded = branches.recordOf(pull.branch)?.change;
    return recorded?.head === pull.head
      ? recorded
      : describeChange(repository, pull.head, `refs/heads/${pull.base}`);
  }

  /** The report's title and body, as a person may have edited them. */
  function readReport(branch: string): PullText | undefined {
    const path = branches.fileOf(branch, ".md");
    if (!existsSync(path)) return undefined;
    const text = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
    const [head = "", title = ""] = /^(?:# (?:Draft: )?(.*)\n+)?(?:`.*` into `.*`\n*)?/.exec(text) ?? [];
    return { title, body: text.slice(head.length).trimEnd() };
  }

  function save(branch: string, record: PullRecord): void {
    const { title, body, draft, base } = record;
    const heading = `# ${draft ? "Draft: " : ""}${title}\n\n\`${branch}\` into \`${base}\``;
    writeText(branches.fileOf(branch, ".md"), `${heading}\n\n${body.trimEnd()}\n`);
    writeJson(branches.fileOf(branch, ".json"), record);
  }

  return {
    findBranch,
    findPullRequest,

    async getPullRequest(number) {
      const branch = await findBranch(number);
      return branch === undefined ? undefined : findPullRequest(branch);
    },

    async listOpenPullRequests() {
      const { names, tips, pull } = await branches.snapshot();
      const open: PullRequest[] = [];
      for (const branch of names.filter((name) => tips.has(name))) {
        const found = await pull(branch);
        if (found?.state === "open") open.push(found);
      }
      return open.sort((a, b) => a.number - b.number);
    },

    async upsertPullRequest({ branch, base, title, body, draft = false }) {
      const { tips, pull } = await branches.snapshot();
      const earlier = branches.recordOf(branch) && (await pull(branch));
      if (earlier && earlier.state !== "open") return earlier;
      const [head, baseTip] = [tips.get(branch), tips.get(base)];
      if (!head || !baseTip || !isOwnBranch(branch)) {
        throw new ForgeError(
          "refused",
          `${repository.path} needs the branches ${branch} and ${base} for a pull request`,
        );
      }
      const change = await describeChange(repository, head, baseTip);
      const before = branches.recordOf(branch);
      const wanted = { title, body };
      const written = before?.written ?? describeText(before ?? wanted);
      const report = before && readReport(branch);
      const { outdated, ...text } = keepEdits(written, report ?? wanted, wanted);
      if (outdated) writeText(branches.fileOf(branch, ".latest.md"), `${body.trimEnd()}\n`);
      save(branch, { ...text, title: text.title || title, draft, base, change });
      return (await pull(branch)) as PullRequest;
    },

    async retarget({ branch }, base) {
      const { tips, pull } = await branches.snapshot();
      const [record, head, baseTip] = [branches.recordOf(branch), tips.get(branch), tips.get(base)];
      if (!record || !head || !baseTip)
        throw new ForgeError(
          "refused",
          `${repository.path} needs the branches ${branch} and ${base}, and a pull request for the first`,
        );
      const change = await describeChange(repository, head, baseTip);
      const written = record.written ?? describeText(record);
      save(branch, { ...record, ...readReport(branch), written, base, change });
      return (await pull(branch)) as PullRequest;
    },

    async makeDraft({ branch }, reason) {
      const record = branches.recordOf(branch);
      if (record) {
        const written = record.written ?? describeText(record);
        save(branch, { ...record, ...readReport(branch), written, draft: true });
      }
      writeComment(branches.fileOf(branch, ".feedback"), "draft", reason);
    },

    listChangedFiles: async (pull) => (await changeOf(pull)).files,

    readDiff: async (pull) =>
      repository.git(["diff", ...PLAIN_DIFF, (await changeOf(pull)).forkPoint, pull.head, "--"]),

    async readFile(commit, path) {
      const { ok, out } = await repository.attempt([
        "cat-file",
        "blob",
        "--end-of-options",
        `${commit}:${path}`,
      ]);
      return ok ? out : undefined;
    },

    listFeedback: async (pull) =>
      readComments(branches.fileOf(pull.branch, ".feedback"))
        .filter(({ ours }) => !ours)
        .map(({ id, author, body, createdAt }) => ({ id, author, body, createdAt })),

    reply: async (pull, to, key, body) =>
      writeComment(branches.fileOf(pull.branch, ".feedback"), key, `${quoteRemark(to)}\n\n${body}`),

    async findReview(pull) {
      const path = branches.fileOf(pull.branch, ".review.md");
      const text = existsSync(path) ? readFileSync(path, "utf8") : "";
      const [, commit, tag] = /^# Review of (\w+)(?: <!-- ([\w-]+) -->)?/.exec(text) ?? [];
      return commit === undefined ? undefined : { commit, tag };
    },

    async upsertReview(pull, { commit, body, comments, tag }) {
      const heading = `# Review of ${commit}${tag ? ` <!-- ${tag} -->` : ""}`;
      const text = [heading, body, ...comments.map(quoteComment)].join("\n\n");
      writeText(branches.fileOf(pull.branch, ".review.md"), `${text}\n`);
    },

    async readMergeState(pull) {
      const checkedOut = (await repository.checkouts()).some(({ branch }) => branch === pull.base);
      const tips = await repository.tips();
      return { stamp: `${tips.get(pull.branch)} ${tips.get(pull.base)} ${checkedOut}`, queued: false };
    },

    leaveQueue: async () => undefined,

    async merge(pull, { commit, method = "merge" }) {
      const current = (await findPullRequest(pull.branch)) ?? { ...pull, state: "closed" };
      return settleMerge(current, commit) ?? mergeBranch(repository, current, method);
    },
  };
}
