import { setTimeout as sleep } from "node:timers/promises";
import type { BranchRules } from "../core/pull-request.ts";
import { type Address, encodePath } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { PullDialect } from "../hosted/dialect.ts";
import { administers } from "../hosted/people.ts";
import type { WirePull } from "../hosted/wire.ts";
import type { GitHubClient } from "./github-client.ts";

type Rule = { type: string; ruleset_id?: number };
type Protection = {
  required_signatures?: { enabled: boolean };
  required_linear_history?: { enabled: boolean };
  /** Who may push, where not everyone with write permission may. */
  restrictions?: object | null;
  lock_branch?: { enabled?: boolean };
};
type RefRule = { requiresSignatures: boolean; requiresLinearHistory: boolean };

// What branch protection asks of someone who is not an admin, and so cannot read it over REST.
const REF_RULE = `query ($owner: String!, $name: String!, $ref: String!) {
  repository(owner: $owner, name: $name) {
    ref(qualifiedName: $ref) {
      refUpdateRule { requiresSignatures requiresLinearHistory }
    }
  }
}`;

const NO_RULES = { signedCommits: false, linearHistory: false };

/** GitHub works out whether a pull request may merge only once it is asked. */
const STATE_WAITS_MS = [300, 900];

const MERGE_BLOCKERS: Record<string, string> = {
  blocked:
    "the repository's rules block it: it lacks a required approval, check or signature, or has an open conversation",
  behind: "the repository's rules ask that it is up to date with its base",
};

/** A branch has rules of two kinds: rulesets, and the older branch protection. */
export function githubRules(
  { api, graphql, installation }: GitHubClient,
  { owner, name }: Address,
): Pick<PullDialect, "readRules" | "findMergeBlocker"> {
  const listRules = async (branch: string) =>
    (await api.list<Rule>(`/rules/branches/${encodePath(branch)}`).catch(tolerate(403, 404))) ?? [];

  async function isProtected(branch: string): Promise<boolean> {
    const found = await api
      .get<{ protected?: boolean }>(`/branches/${encodePath(branch)}`)
      .catch(tolerate(404));
    return Boolean(found?.protected);
  }

  /** Only an admin may read it. */
  const readWhole = (branch: string) =>
    api.get<Protection>(`/branches/${encodePath(branch)}/protection`).catch(tolerate(403, 404));

  /** These two rules do not bind an admin, so the state that an admin is shown need not tell of them. */
  async function findRestriction(branch: string): Promise<string | undefined> {
    const whole = (await isProtected(branch)) ? await readWhole(branch) : undefined;
    if (whole?.lock_branch?.enabled) return `${branch} is locked`;
    if (!whole?.restrictions) return undefined;
    return `only listed people may push to ${branch}, and the token is an admin's; merge it yourself, or list an account with plain write permission and use its token`;
  }

  async function readProtection(branch: string): Promise<BranchRules> {
    if (!(await isProtected(branch))) return NO_RULES;
    const whole = await readWhole(branch);
    if (whole) {
      return {
        signedCommits: Boolean(whole.required_signatures?.enabled),
        linearHistory: Boolean(whole.required_linear_history?.enabled),
      };
    }
    type Answer = { repository: { ref?: { refUpdateRule: RefRule | null } | null } };
    const answer = await graphql<Answer>(REF_RULE, { owner, name, ref: `refs/heads/${branch}` }).catch(
      tolerate(403, 422),
    );
    const rule = answer?.repository.ref?.refUpdateRule;
    if (!rule) return {};
    return { signedCommits: rule.requiresSignatures, linearHistory: rule.requiresLinearHistory };
  }

  async function findRefusal(rules: Rule[], branch: string): Promise<string | undefined> {
    for (const { ruleset_id: id } of rules.filter(({ type }) => type === "creation" || type === "update")) {
      type Ruleset = { name: string; current_user_can_bypass?: string };
      const ruleset = await api.get<Ruleset>(`/rulesets/${id}`).catch(tolerate(403, 404));
      if (ruleset?.current_user_can_bypass !== "never") continue;
      return `the ruleset "${ruleset.name}" forbids pushing ${branch}; leave nightloom/** out of it`;
    }
    return undefined;
  }

  async function awaitState({ number }: WirePull): Promise<string> {
    for (const wait of STATE_WAITS_MS) {
      await sleep(wait);
      const { mergeable_state: state = "unknown" } = await api.get<WirePull>(`/pulls/${number}`);
      if (state !== "unknown") return state;
    }
    return "unknown";
  }

  async function mayBypass(): Promise<boolean> {
    if (await installation()) return true;
    const me = await api.get<{ login: string }>(`${api.root}/user`).catch(tolerate(403));
    return !me || administers(api, me.login);
  }

  async function canReadChecks({ head }: WirePull): Promise<boolean> {
    const reading = api.get(`/commits/${head.sha}/check-runs`, { per_page: "1" });
    return (await reading.then(() => true, tolerate(403))) ?? false;
  }

  return {
    async readRules(base, branch) {
      const rules = await listRules(base);
      const protection = await readProtection(base);
      const own = await listRules(branch);
      const has = (type: string) => [...rules, ...own].some((rule) => rule.type === type);
      const refusal = await findRefusal(own, branch);
      return {
        ...(refusal && { refusal }),
        signedCommits: has("required_signatures") || protection.signedCommits,
        linearHistory: has("required_linear_history") || protection.linearHistory,
      };
    },

    // GitHub lets an admin's merge through whatever the rules say, and does not tell that it did.
    async findMergeBlocker(pull) {
      const { ref } = pull.base;
      const seesChecks = await canReadChecks(pull);
      let state = pull.mergeable_state ?? "unknown";
      if (state === "unknown") {
        const hasRules = (await isProtected(ref)) || (await listRules(ref)).length > 0;
        if (!hasRules && seesChecks) return undefined;
        state = await awaitState(pull);
      }
      if (state === "unknown" && (!seesChecks || (await mayBypass())))
        return "GitHub has not yet said whether its checks and the repository's rules allow it";
      if (state === "unstable" && !seesChecks) return "a check that the token cannot see has not passed";
      return MERGE_BLOCKERS[state] ?? findRestriction(ref);
    },
  };
}
