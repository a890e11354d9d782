import { BRANCH_PREFIX, isOwnBranch, issueOfBranch } from "../core/branch-name.ts";
import { closedIssues } from "../core/closing-words.ts";
import type { Forge } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { ClosingPull } from "../core/issue.ts";
import type { NewPullRequest, PullRequest } from "../core/pull-request.ts";
import { encodePath, isSafePath } from "./address.ts";
import { type Api, tolerate } from "./api.ts";
import type { PullDialect } from "./dialect.ts";
import type { Conversation } from "./hosted-comments.ts";
import { fitTitle } from "./marks.ts";
import { firstDescription, fitPullBody, updateDescription } from "./pull-description.ts";
import { isFromBranch, isFromOwnRepository, toPullRequest } from "./read-pull.ts";
import { takeTurns } from "./take-turns.ts";
import type { WirePull } from "./wire.ts";

type Parts = {
  api: Api;
  dialect: PullDialect;
  conversation: Conversation;
  fullName: string;
  defaultBranch(): Promise<string>;
};

export type PullRequests = Pick<
  Forge,
  | "findBranch"
  | "listOpenPullRequests"
  | "listClosingPulls"
  | "findPullRequest"
  | "getPullRequest"
  | "upsertPullRequest"
  | "retarget"
  | "makeDraft"
  | "listChangedFiles"
  | "readDiff"
  | "readFile"
>;

const lacksDrafts = (error: unknown): boolean =>
  error instanceof ForgeError && /draft.* not supported/i.test(error.message);

export function hostedPullRequests({
  api,
  dialect,
  conversation,
  fullName,
  defaultBranch,
}: Parts): PullRequests {
  const inTurn = takeTurns();
  const read = (number: number) => api.get<WirePull>(`/pulls/${number}`);
  const listOpen = async () =>
    (await api.list<WirePull>("/pulls", { state: "open" })).filter(isFromOwnRepository);

  async function find(branch: string, base = defaultBranch): Promise<WirePull | undefined> {
    const pulls = (await dialect.findPulls(branch, base)).filter((pull) => isFromBranch(pull, branch));
    return pulls.find(({ state }) => state === "open") ?? pulls.sort((a, b) => b.number - a.number)[0];
  }

  async function save(
    open: WirePull | undefined,
    wanted: NewPullRequest,
    setDraft: PullDialect["setDraft"],
  ): Promise<WirePull> {
    const { branch, base, draft = false } = wanted;
    const prefix = draft && !setDraft ? "WIP: " : "";
    const text = { title: fitTitle(wanted.title), body: fitPullBody(wanted.body) };
    if (!open) {
      const fields = { title: prefix + text.title, body: firstDescription(text) };
      return api.write("POST", "/pulls", { head: branch, base, ...fields, ...(setDraft && { draft }) });
    }
    const redrafts = setDraft && Boolean(open.draft) !== draft;
    if (redrafts) await setDraft(open, draft);
    const before = open.body ?? "";
    const update = updateDescription({ title: toPullRequest(open).title, body: before }, text);
    if (update.comment) await conversation.upsertComment(open.number, "description", update.comment);
    const title = prefix + update.title;
    if (!redrafts && open.title === title && before === update.body) return open;
    return api.write("PATCH", `/pulls/${open.number}`, { title, body: update.body });
  }

  async function upsert(wanted: NewPullRequest): Promise<WirePull> {
    const found = await find(wanted.branch, async () => wanted.base);
    if (found && found.state !== "open" && !wanted.again) return found;
    const open = found?.state === "open" ? found : undefined;
    try {
      return await save(open, wanted, dialect.setDraft);
    } catch (error) {
      // Some of GitHub's plans have no drafts in private repositories.
      if (lacksDrafts(error)) return save(open, wanted, undefined);
      // Another conductor, or our own request that timed out, may have opened it since we looked.
      tolerate(409, 422)(error);
      const raced = open ? undefined : (await listOpen()).find((pull) => isFromBranch(pull, wanted.branch));
      if (raced) return save(raced, wanted, dialect.setDraft);
      throw error;
    }
  }

  /** A forge closes a pull request when its base is deleted, and that is not a person's "no". */
  async function describe(wire: WirePull): Promise<PullRequest> {
    const pull = toPullRequest(wire);
    if (pull.state !== "closed") return pull;
    const orphaned = !(await hasBranch(pull.base)) && (await hasBranch(pull.branch));
    return orphaned ? { ...pull, orphaned } : pull;
  }

  async function hasBranch(name: string): Promise<boolean> {
    return (await listBranches(name)).includes(name);
  }

  async function listBranches(prefix: string): Promise<string[]> {
    // It is 409 in a repository with no commits.
    const refs = await api
      .get<{ ref: string }[] | { ref: string }>(`${dialect.refsPath}/heads/${encodePath(prefix)}`)
      .catch(tolerate(404, 409));
    return [refs ?? []].flat().map(({ ref }) => ref.slice("refs/heads/".length));
  }

  async function retarget({ number, branch }: PullRequest, base: string): Promise<PullRequest> {
    const wire = (await find(branch)) ?? (await read(number));
    const pull = await describe(wire);
    if (pull.orphaned) {
      // Neither forge reopens a pull request whose base is gone.
      const { title, body, draft } = wire;
      const again = { head: branch, base, title, body, ...(dialect.setDraft && { draft }) };
      return toPullRequest(await api.write("POST", "/pulls", again));
    }
    if (pull.state !== "open" || pull.base === base) return pull;
    const moving = api.write<WirePull>("PATCH", `/pulls/${pull.number}`, { base });
    const moved = await moving.catch(async (error: unknown) => {
      // Gitea moves it too, some moments after its base was deleted, and then takes it for its own twin.
      tolerate(409)(error);
      const now = await read(pull.number);
      if (now.base.ref !== base) throw error;
      return now;
    });
    return toPullRequest(moved);
  }

  async function makeDraft(number: number): Promise<void> {
    const wire = await read(number);
    if (toPullRequest(wire).draft) return;
    const markTitle = () => api.write("PATCH", `/pulls/${number}`, { title: fitTitle(`WIP: ${wire.title}`) });
    if (!dialect.setDraft) return void (await markTitle());
    await dialect.setDraft(wire, true).catch((error: unknown) => {
      if (!lacksDrafts(error)) throw error;
      return markTitle();
    });
  }

  return {
    findBranch: async (issue) =>
      (await listBranches(`${BRANCH_PREFIX}${issue}-`)).find((branch) => issueOfBranch(branch) === issue),

    async listClosingPulls() {
      const closing = new Map<number, ClosingPull[]>();
      // It is 404 where a repository has pull requests turned off.
      const open = await api.list<WirePull>("/pulls", { state: "open" }).catch(tolerate(403, 404));
      const others = (open ?? []).filter((pull) => !isFromOwnRepository(pull) || !isOwnBranch(pull.head.ref));
      const linked = others.length > 0 ? await dialect.readLinkedIssues?.(others) : undefined;
      for (const pull of others) {
        const found = {
          author: pull.user?.login ?? "ghost",
          url: pull.html_url,
          createdAt: Date.parse(pull.created_at),
        };
        const named = closedIssues(`${pull.title}\n${pull.body ?? ""}`, fullName);
        for (const issue of new Set([...named, ...(linked?.get(pull.number) ?? [])]))
          closing.set(issue, [...(closing.get(issue) ?? []), found]);
      }
      return closing;
    },

    async listOpenPullRequests() {
      const ours = (await listOpen()).map(toPullRequest).filter(({ branch }) => isOwnBranch(branch));
      return ours.sort((a, b) => a.number - b.number);
    },

    async findPullRequest(branch) {
      const pull = await find(branch);
      return pull && describe(pull);
    },

    async getPullRequest(number) {
      const pull = await read(number).catch(tolerate(404));
      if (!pull) await api.get("");
      return pull && describe(pull);
    },

    upsertPullRequest: (wanted) => inTurn(wanted.branch, async () => describe(await upsert(wanted))),

    retarget: (pull, base) => inTurn(pull.branch, () => retarget(pull, base)),

    async makeDraft({ number, branch }, reason) {
      await inTurn(branch, () => makeDraft(number));
      await conversation.upsertComment(number, "draft", reason);
    },

    async listChangedFiles({ number }) {
      const files = await api.list<{ filename: string; previous_filename?: string }>(
        `/pulls/${number}/files`,
      );
      return [...new Set(files.flatMap((file) => [file.previous_filename || file.filename, file.filename]))];
    },

    readDiff: (pull) => dialect.readDiff(pull),

    readFile: async (commit, path) =>
      isSafePath(path) ? dialect.readFile(commit, path).catch(tolerate(404)) : undefined,
  };
}
