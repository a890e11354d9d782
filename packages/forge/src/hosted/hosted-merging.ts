import { hash } from "node:crypto";
import type { CodeHost } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { MergeMethod, MergeOutcome, PullRequest } from "../core/pull-request.ts";
import { settleMerge } from "../core/settle-merge.ts";
import { encodePath } from "./address.ts";
import { type Api, tolerate } from "./api.ts";
import type { PullDialect } from "./dialect.ts";
import type { People } from "./people.ts";
import { listReviews, toPullRequest } from "./read-pull.ts";
import type { WirePull } from "./wire.ts";

const OBJECTS = /^(?:CHANGES_REQUESTED|REQUEST_CHANGES)$/;
const METHODS: MergeMethod[] = ["merge", "squash", "rebase"];

export function hostedMerging(
  api: Api,
  dialect: PullDialect,
  people: People,
): Pick<CodeHost, "merge" | "readMergeState" | "leaveQueue"> {
  const read = (number: number) => api.get<WirePull>(`/pulls/${number}`);

  /** Without branch protection, the forge itself would merge over a request for changes. */
  async function objection(pull: PullRequest): Promise<MergeOutcome | undefined> {
    const verdicts = (await listReviews(api, pull))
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
      // People read this, and need only the forge's own words.
      const detail = message.replace(/^\w+ \S+ gave 4\d\d \((.*)\)(?=$|; )/, "$1");
      return settleMerge(toPullRequest(now), pull.head) ?? { kind: "refused", reason, detail };
    }
  }

  return {
    async readMergeState(pull) {
      const { head, base, mergeable, mergeable_state, updated_at } = await read(pull.number);
      const reviews = (await listReviews(api, pull)).map(({ id, state, dismissed }) => [
        id,
        state,
        dismissed,
      ]);
      // A branch comes with a summary of its protection.
      const branch = await api.get(`/branches/${encodePath(base.ref)}`).catch(tolerate(404));
      const statuses = await api.list(`/commits/${head.sha}/statuses`).catch(tolerate(403, 404));
      const facts = [statuses, head.sha, mergeable, mergeable_state, updated_at, reviews, branch];
      const stamp = hash("sha256", JSON.stringify(facts)).slice(0, 16);
      return { stamp, queued: false, ...(await dialect.queue?.read(pull)) };
    },

    leaveQueue: async (pull) => dialect.queue?.leave(pull),

    async merge({ number }, { commit, method }) {
      const wire = await read(number);
      const pull = toPullRequest(wire);
      const decided =
        settleMerge(pull, commit) ?? (await objection(pull)) ?? (await dialect.queue?.enter(pull));
      if (decided) return decided;
      const detail = await dialect.findMergeBlocker(wire);
      if (detail) return { kind: "refused", reason: "not-allowed", detail };
      return mergeDirectly(pull, method ? [method] : METHODS);
    },
  };
}
