// What a repository's base branch is now, and what it asks of the commits that are meant for it.
import type { PullRequest } from "@nightloom/forge";
import { findObstacle } from "@nightloom/worker";
import type { Lease, LocalMirror } from "./lease.ts";
import type { Repo } from "./site.ts";

type Parts = { repo: Pick<Repo, "forge" | "settings">; mirror: LocalMirror };

const NEEDS_SIGNATURE =
  "takes only signed commits. Set commit.signingKey, and add that key to the author's account.";

/** Why no run could be delivered, as far as can be known before one is paid for. Fetch first. */
export async function findRefusal(
  { repo, mirror }: Parts,
  { base, branch }: { base: { ref: string; commit: string }; branch: string },
): Promise<string | undefined> {
  const { signingKey } = repo.settings.commit;
  const rules = await repo.forge.readBranchRules(base.ref, branch);
  if (rules.refusal) return rules.refusal;
  if (rules.signedCommits && !signingKey) return `The branch "${base.ref}" ${NEEDS_SIGNATURE}`;
  return findObstacle(mirror, { base: base.commit, signingKey });
}

/** Whether the pull request will be merged by a rebase, which cannot take a merge commit's resolution. */
export async function isMergedByRebase(
  { forge, settings }: Parts["repo"],
  base: string,
  branch: string,
): Promise<boolean> {
  if (settings.mergeMethod) return settings.mergeMethod === "rebase";
  return (await forge.readBranchRules(base, branch)).linearHistory === true;
}

/** Points a pull request whose base was renamed or deleted at the default branch. Fetch first. */
export async function retargetOrphaned(
  { repo, mirror, lease }: Parts & { lease: Pick<Lease, "write"> },
  pull: PullRequest,
): Promise<PullRequest> {
  if (pull.state !== "open" && !pull.orphaned) return pull;
  if (!pull.orphaned && (await mirror.resolve(`refs/heads/${pull.base}`))) return pull;
  const base = await repo.forge.defaultBranch();
  return lease.write(repo.forge, (forge) => forge.retarget(pull, base));
}
