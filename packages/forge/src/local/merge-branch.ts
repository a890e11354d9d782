import { ForgeError } from "../core/forge-error.ts";
import type { MergeMethod, MergeOutcome, PullRequest } from "../core/pull-request.ts";
import type { Repository } from "./repository.ts";

/** Merges an open pull request's head by moving the base branch, which no checkout may be standing on. */
export async function mergeBranch(
  repository: Repository,
  pull: PullRequest,
  method: MergeMethod,
): Promise<MergeOutcome> {
  const checkout = (await repository.checkouts()).find(({ branch }) => branch === pull.base);
  if (checkout) {
    const detail = `${pull.base} is checked out in ${checkout.folder}; run "git merge ${pull.branch}" there, or switch to another branch`;
    return { kind: "refused", reason: "base-checked-out", detail };
  }
  const ref = `refs/heads/${pull.base}`;
  const base = (await repository.git(["rev-parse", "--verify", ref])).trim();
  const fastForward = (await repository.attempt(["merge-base", "--is-ancestor", base, pull.head])).ok;
  if (method === "rebase" && !fastForward) {
    const detail = `${pull.branch} is behind ${pull.base}, and the local forge does not rebase; merge or squash it instead`;
    return { kind: "refused", reason: "not-allowed", detail };
  }
  const commit =
    fastForward && method !== "squash" ? pull.head : await commitMerge(repository, pull, base, method);
  if (!commit)
    return { kind: "refused", reason: "conflict", detail: `${pull.branch} conflicts with ${pull.base}` };
  // Naming the old tip makes this fail if someone has moved the base meanwhile.
  const update = ["update-ref", "-m", `merge ${pull.branch}`, ref, commit, base];
  const moved = await repository.attempt(update, { runsHooks: true });
  if (!moved.ok) throw new ForgeError("unavailable", `${pull.base} could not be moved: ${moved.err.trim()}`);
  return { kind: "merged" };
}

async function commitMerge(repository: Repository, pull: PullRequest, base: string, method: MergeMethod) {
  const merge = await repository.attempt(["merge-tree", "--write-tree", base, pull.head]);
  if (merge.code === 1) return undefined;
  if (!merge.ok)
    throw new ForgeError(
      "refused",
      `merging needs git 2.38 or later and a shared history: ${merge.err.trim()}`,
    );
  // The user may have no git identity, so the merge is made by whoever made the branch.
  const identity = await repository.git([
    "log",
    "-1",
    "--no-show-signature",
    "--format=%an%n%ae",
    pull.head,
    "--",
  ]);
  const [name = "", email = ""] = identity.split("\n");
  const env = {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  };
  const [parents, input] =
    method === "squash"
      ? [["-p", base], `${pull.title}\n\nSquashed from ${pull.branch}, up to\ncommit ${pull.head}\n`]
      : [["-p", base, "-p", pull.head], `Merge branch '${pull.branch}'\n\n${pull.title}\n`];
  return (await repository.git(["commit-tree", merge.out.trim(), ...parents], { input, env })).trim();
}
