import { BRANCH_PREFIX, issueOfBranch } from "../core/branch-name.ts";
import type { CodeHost } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { MergeMethod, MergeOutcome, NewPullRequest, PullRequest } from "../core/pull-request.ts";
import { settleMerge } from "../core/settle-merge.ts";
import { type Api, tolerate } from "./api.ts";
import type { Ci, PullDialect } from "./dialect.ts";
import type { Reviews } from "./hosted-reviews.ts";
import { fitBody, fitTitle } from "./marks.ts";
import type { People } from "./people.ts";
import { takeTurns } from "./take-turns.ts";
import type { WirePull, WireReview } from "./wire.ts";

const WIP = /^(?:WIP:|\[WIP\])\s*/i;
const OBJECTS = /^(?:CHANGES_REQUESTED|REQUEST_CHANGES)$/;
const METHODS: MergeMethod[] = ["merge", "squash", "rebase"];

/** Once a branch is deleted, Gitea keeps its name only in the label. */
const branchOf = ({ head }: WirePull): string => (head.ref.startsWith("refs/pull/") ? head.label : head.ref);

/** Anyone can give a fork's branch one of our names. */
const isFromOwnRepository = ({ head, base }: WirePull): boolean => head.repo?.id === base.repo.id;

/** Whether a pull request comes from this branch of its own repository. */
const isFromBranch = (pull: WirePull, branch: string): boolean =>
  isFromOwnRepository(pull) && branchOf(pull) === branch;

function toPullRequest(pull: WirePull): PullRequest {
  const ended = pull.merged_at ? "merged" : "closed";
  return {
    number: pull.number,
    issue: isFromOwnRepository(pull) ? issueOfBranch(branchOf(pull)) : undefined,
    url: pull.html_url,
    state: pull.state === "open" ? "open" : ended,
    draft: Boolean(pull.draft) || WIP.test(pull.title),
    title: pull.title.replace(WIP, ""),
    body: pull.body ?? "",
    branch: branchOf(pull),
    head: pull.head.sha,
    base: pull.base.ref,
  };
}

const lacksDrafts = (error: unknown): boolean =>
  error instanceof ForgeError && /draft.* not supported/i.test(error.message);

export function hostedPullRequests(
  api: Api,
  dialect: PullDialect,
  people: People,
  defaultBranch: () => Promise<string>,
): Omit<CodeHost, keyof Reviews | keyof Ci | "remote" | "defaultBranch"> {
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
    const title = `${draft && !setDraft ? "WIP: " : ""}${fitTitle(wanted.title)}`;
    const body = fitBody(wanted.body);
    if (!open)
      return api.write("POST", "/pulls", { head: branch, base, title, body, ...(setDraft && { draft }) });
    const redrafts = setDraft && Boolean(open.draft) !== draft;
    if (redrafts) await setDraft(open, draft);
    if (!redrafts && open.title === title && (open.body ?? "") === body) return open;
    return api.write("PATCH", `/pulls/${open.number}`, { title, body });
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

  /** Without branch protection, the forge itself would merge over a request for changes. */
  async function objection({ number }: PullRequest): Promise<MergeOutcome | undefined> {
    const verdicts = (await api.list<WireReview>(`/pulls/${number}/reviews`))
      .filter(({ state }) => OBJECTS.test(state) || state === "APPROVED" || state === "DISMISSED")
      .toSorted((a, b) => a.id - b.id);
    for (const [login, { state, dismissed }] of new Map(
      verdicts.map((review) => [review.user?.login, review]),
    )) {
      if (!OBJECTS.test(state) || dismissed || !(await people.isTrusted(login))) continue;
      const detail = `${login} has requested changes; it merges once they approve, or their review is dismissed`;
      return { kind: "refused", reason: "not-allowed", detail };
    }
    return undefined;
  }

  async function mergeDirectly(
    pull: PullRequest,
    [method = "merge", ...others]: MergeMethod[],
  ): Promise<MergeOutcome> {
    try {
      await dialect.merge(pull, method);
      return { kind: "merged" };
    } catch (error) {
      tolerate(403, 405, 409, 422)(error);
      const { message } = error as ForgeError;
      if (others.length > 0 && /not allowed|merge commits|merge style/i.test(message))
        return mergeDirectly(pull, others);
      if (/base branch was modified/i.test(message)) throw new ForgeError("unavailable", message);
      const now = await read(pull.number);
      const reason = now.mergeable === false || /conflict/i.test(message) ? "conflict" : "not-allowed";
      return settleMerge(toPullRequest(now), pull.head) ?? { kind: "refused", reason, detail: message };
    }
  }

  return {
    async findBranch(issue) {
      // It is 409 in a repository with no commits.
      const refs = await api
        .get<{ ref: string }[] | { ref: string }>(`${dialect.refsPath}/heads/${BRANCH_PREFIX}${issue}-`)
        .catch(tolerate(404, 409));
      return [refs ?? []]
        .flat()
        .map(({ ref }) => ref.slice("refs/heads/".length))
        .find((branch) => issueOfBranch(branch) === issue);
    },

    async listOpenPullRequests() {
      const ours = (await listOpen())
        .map(toPullRequest)
        .filter(({ branch }) => branch.startsWith(BRANCH_PREFIX));
      return ours.sort((a, b) => a.number - b.number);
    },

    async findPullRequest(branch) {
      const pull = await find(branch);
      return pull && toPullRequest(pull);
    },

    async getPullRequest(number) {
      const pull = await read(number).catch(tolerate(404));
      if (!pull) await api.get("");
      return pull && toPullRequest(pull);
    },

    upsertPullRequest: (wanted) => inTurn(wanted.branch, async () => toPullRequest(await upsert(wanted))),

    async listChangedFiles({ number }) {
      const files = await api.list<{ filename: string; previous_filename?: string }>(
        `/pulls/${number}/files`,
      );
      return [...new Set(files.flatMap((file) => [file.previous_filename || file.filename, file.filename]))];
    },

    readDiff: (pull) => dialect.readDiff(pull),

    // The path may come from a model, and `..` in a URL would reach other parts of the API.
    readFile: async (commit, path) =>
      path.split("/").some((part) => /^\.{0,2}$/.test(part))
        ? undefined
        : dialect.readFile(commit, path).catch(tolerate(404)),

    async merge({ number }, { commit, method }) {
      const pull = toPullRequest(await read(number));
      return (
        settleMerge(pull, commit) ??
        (await objection(pull)) ??
        (await dialect.enqueue?.(pull)) ??
        mergeDirectly(pull, method ? [method] : METHODS)
      );
    },
  };
}
