import { setTimeout as sleep } from "node:timers/promises";
import { ForgeError } from "../core/forge-error.ts";
import { encodePath } from "../hosted/address.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { PullDialect } from "../hosted/dialect.ts";
import type { WirePull } from "../hosted/wire.ts";

type Branch = { protected: boolean; effective_branch_protection_name?: string };
type Protection = { require_signed_commits: boolean; enable_merge_whitelist: boolean };

/** How many of the latest pull requests are searched for one that has another base. */
const MOST_SEARCHED = 100;

/** Gitea gives the same answer while it looks for conflicts as after it has found one. */
const MERGE_WAITS_MS = [100, 200, 400, 800, 1600];

export function giteaPulls(api: Api): PullDialect {
  /** Only an admin is told which rule protects a branch, and may read it. */
  async function readProtection(name: string): Promise<{ branch?: Branch; rule?: Protection }> {
    const branch = await api.get<Branch>(`/branches/${encodePath(name)}`).catch(tolerate(404));
    const ruleName = branch?.effective_branch_protection_name;
    if (!ruleName) return { branch };
    const path = `/branch_protections/${encodeURIComponent(ruleName)}`;
    return { branch, rule: await api.get<Protection>(path).catch(tolerate(403, 404)) };
  }

  async function searchLatest(branch: string): Promise<WirePull[]> {
    const pulls: WirePull[] = [];
    for await (const pull of api.each<WirePull>("/pulls", { state: "all", sort: "recentupdate" })) {
      if (pulls.push(pull) >= MOST_SEARCHED) break;
    }
    return pulls.filter(({ head }) => head.label === branch);
  }

  return {
    refsPath: "/git/refs",

    async findPulls(branch, base) {
      const path = `/pulls/${encodeURIComponent(await base())}/${encodePath(branch)}`;
      const oldest = await api.get<WirePull>(path).catch(tolerate(404));
      if (!oldest) return searchLatest(branch);
      if (oldest.state === "open") return [oldest];
      // The list has no filter for a branch, so a later pull request is looked for from the newest back.
      const pulls = [oldest];
      for await (const pull of api.each<WirePull>("/pulls", { state: "all" })) {
        if (pull.number <= oldest.number) break;
        pulls.push(pull);
      }
      return pulls;
    },

    readDiff: ({ number }) => api.text(`/pulls/${number}.diff`, "text/plain"),
    readFile: (commit, path) => api.text(`/raw/${encodePath(path)}`, "text/plain", { ref: commit }),

    async readRules(name) {
      const { branch, rule } = await readProtection(name);
      if (!branch?.protected) return { signedCommits: false };
      return { signedCommits: rule?.require_signed_commits };
    },

    // Gitea holds an admin to approvals and checks unless the merge is forced, which ours never is.
    async findMergeBlocker({ base }) {
      const { rule } = await readProtection(base.ref);
      if (!rule?.enable_merge_whitelist) return undefined;
      return `only listed people may merge into ${base.ref}, and the token is an admin's; merge it yourself, or list an account with plain write permission and use its token`;
    },

    async merge({ number, head }, method) {
      const merge = () =>
        api.write<void>("POST", `/pulls/${number}/merge`, { Do: method, head_commit_id: head });
      for (const wait of MERGE_WAITS_MS) {
        try {
          return await merge();
        } catch (error) {
          if (!(error instanceof ForgeError && /try again later/i.test(error.message))) throw error;
          await sleep(wait);
        }
      }
      return merge();
    },
  };
}
