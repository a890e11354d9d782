import { BRANCH_PREFIX, isOwnBranch, issueOfBranch } from "../core/branch-name.ts";
import { closedIssues } from "../core/closing-words.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { ClosingPull } from "../core/issue.ts";
import type { NewPullRequest, PullRequest } from "../core/pull-request.ts";
import { isSafePath } from "../hosted/address.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { PullRequests } from "../hosted/hosted-pull-requests.ts";
import { fitTitle } from "../hosted/marks.ts";
import {
  firstDescription,
  fitPullBody,
  splitDescription,
  updateDescription,
} from "../hosted/pull-description.ts";
import { takeTurns } from "../hosted/take-turns.ts";
import type { Notes } from "./gitlab-notes.ts";
import { restore } from "./quick-actions.ts";
import type { Branch, MergeRequest } from "./wire.ts";

const DRAFT = /^(?:\s*(?:\[draft\]|\(draft\)|draft:))+\s*/i;
/** GitLab's closing words, beyond those of other forges. */
const ALSO_CLOSES =
  /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?):? +(?:issues? +)?/gi;

/** Anyone can give a fork's branch one of our names. */
const isOwn = (request: MergeRequest): boolean => request.source_project_id === request.target_project_id;

export function toPullRequest(request: MergeRequest): PullRequest {
  const { state } = request;
  return {
    number: request.iid,
    issue: isOwn(request) ? issueOfBranch(request.source_branch) : undefined,
    url: request.web_url,
    // It is `locked` while it is being merged.
    state: state === "merged" || state === "closed" ? state : "open",
    draft: request.draft,
    title: request.title.replace(DRAFT, ""),
    body: splitDescription(restore(request.description)).body,
    branch: request.source_branch,
    head: request.sha ?? "",
    base: request.target_branch,
  };
}

export function gitlabMergeRequests(api: Api, path: string, notes: Notes): PullRequests {
  const inTurn = takeTurns();
  const read = (number: number) => api.get<MergeRequest>(`/merge_requests/${number}`);
  const change = (number: number, fields: object) =>
    api.write<MergeRequest>("PUT", `/merge_requests/${number}`, fields);
  const listOpen = () => api.list<MergeRequest>("/merge_requests", { state: "opened" });
  const isOurs = (request: MergeRequest) => isOwn(request) && isOwnBranch(request.source_branch);
  const isOpen = (request: MergeRequest) => toPullRequest(request).state === "open";

  async function find(branch: string): Promise<MergeRequest | undefined> {
    const all = await api.list<MergeRequest>("/merge_requests", { source_branch: branch, state: "all" });
    const own = all.filter(isOwn).sort((a, b) => b.iid - a.iid);
    const found = own.find(isOpen) ?? own[0];
    // GitLab caches the entries of a list, so the head in one may be old.
    return found && read(found.iid);
  }

  async function save(open: MergeRequest | undefined, wanted: NewPullRequest): Promise<MergeRequest> {
    const prefix = wanted.draft ? "Draft: " : "";
    // A title that begins with such a word would make a draft of it.
    const text = { title: fitTitle(wanted.title).replace(DRAFT, "\u2060$&"), body: fitPullBody(wanted.body) };
    if (!open) {
      return api.write("POST", "/merge_requests", {
        source_branch: wanted.branch,
        target_branch: wanted.base,
        title: prefix + text.title,
        description: firstDescription(text),
      });
    }
    const before = restore(open.description);
    const update = updateDescription({ title: toPullRequest(open).title, body: before }, text);
    if (update.comment) await notes.write(`/merge_requests/${open.iid}`, "description", update.comment);
    const title = prefix + update.title;
    const description = update.body;
    return open.title === title && before === description ? open : change(open.iid, { title, description });
  }

  async function upsert(wanted: NewPullRequest): Promise<MergeRequest> {
    const found = await find(wanted.branch);
    if (found && isOpen(found)) return save(found, wanted);
    if (found && !wanted.again) return found;
    return save(undefined, wanted).catch(async (error: unknown) => {
      // Another conductor, or our own request that timed out, may have opened it since we looked.
      tolerate(409)(error);
      const raced = await find(wanted.branch);
      if (raced && isOpen(raced)) return save(raced, wanted);
      throw error;
    });
  }

  /** Past its limits GitLab leaves files out of a diff, and says so only here. */
  async function needWholeDiff({ number, url }: PullRequest): Promise<void> {
    if (!(await read(number)).changes_count?.endsWith("+")) return;
    throw new ForgeError("refused", `GitLab shows only a part of ${url}; split it, or review it in a clone`);
  }

  return {
    async findBranch(issue) {
      const branches = await api.list<Branch>("/repository/branches", {
        search: `^${BRANCH_PREFIX}${issue}-`,
      });
      return branches.find(({ name }) => issueOfBranch(name) === issue)?.name;
    },

    async listClosingPulls() {
      const closing = new Map<number, ClosingPull[]>();
      // It is 403 where a project has merge requests turned off.
      const others = ((await listOpen().catch(tolerate(403))) ?? []).filter((request) => !isOurs(request));
      for (const { author, web_url: url, created_at, title, description } of others) {
        const text = `${title}\n${description ?? ""}`
          .replace(ALSO_CLOSES, "closes ")
          .replaceAll(`${path}#`, "#");
        const pull = { author: author?.username ?? "ghost", url, createdAt: Date.parse(created_at) };
        for (const issue of closedIssues(text, path.split("/").slice(-2).join("/")))
          closing.set(issue, [...(closing.get(issue) ?? []), pull]);
      }
      return closing;
    },

    listOpenPullRequests: async () =>
      (await listOpen())
        .filter(isOurs)
        .map(toPullRequest)
        .sort((a, b) => a.number - b.number),

    async findPullRequest(branch) {
      const request = await find(branch);
      return request && toPullRequest(request);
    },

    async getPullRequest(number) {
      const request = await read(number).catch(tolerate(404));
      if (!request) await api.get("");
      return request && toPullRequest(request);
    },

    upsertPullRequest: (wanted) => inTurn(wanted.branch, async () => toPullRequest(await upsert(wanted))),

    // A merge request stays open when its target branch is deleted, so none is ever orphaned.
    async retarget({ number }, base) {
      const request = await read(number);
      const moves = isOpen(request) && request.target_branch !== base;
      return toPullRequest(moves ? await change(number, { target_branch: base }) : request);
    },

    async makeDraft({ number }, reason) {
      const { draft, title } = await read(number);
      if (!draft) await change(number, { title: `Draft: ${fitTitle(title)}` });
      await notes.write(`/merge_requests/${number}`, "draft", reason);
    },

    async listChangedFiles(pull) {
      await needWholeDiff(pull);
      const files = await api.list<{ old_path: string; new_path: string }>(
        `/merge_requests/${pull.number}/diffs`,
      );
      return [...new Set(files.flatMap((file) => [file.old_path, file.new_path]))];
    },

    async readDiff(pull) {
      await needWholeDiff(pull);
      return api.text(`/merge_requests/${pull.number}/raw_diffs`, "*/*");
    },

    async readFile(commit, file) {
      if (!isSafePath(file)) return undefined;
      return api
        .text(`/repository/files/${encodeURIComponent(file)}/raw`, "*/*", { ref: commit })
        .catch(tolerate(404));
    },
  };
}
