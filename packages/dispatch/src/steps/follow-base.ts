// What has happened to a run's base since the run began. Fetch first.
import type { PullRequest } from "@nightloom/forge";
import { commitsOf, statusOnDelivery } from "@nightloom/runs";
import { retargetOrphaned } from "../base-branch.ts";
import { committerOf } from "../workspace/committer.ts";
import type { Uses } from "./context.ts";

type Context = Uses<"journal" | "repo" | "mirror" | "lease">;

/** Learns the base's name now: that of the run's pull request, which it gives, or else the default branch's. */
export async function followBase(context: Context): Promise<PullRequest | undefined> {
  const { journal, repo } = context;
  const { pullRequest, work, stack } = journal.run;
  const found = pullRequest && (await repo.forge.findPullRequest(work.branch));
  // Only `restack` gives a stacked run another base.
  if (stack) return found;
  const pull = found && (await retargetOrphaned(context, found));
  const ref = pull?.base ?? (await repo.forge.defaultBranch());
  if (ref !== work.base?.ref) await journal.record({ kind: "retargeted", ref });
  return pull;
}

/** The commit on which the head must be made again before it is pushed, if there is one. */
export async function findNeededBase(context: Context): Promise<string | undefined> {
  const moved = await findMovedBase(context);
  if (moved) return moved;
  return (await isByOldSettings(context)) ? commitsOf(context.journal.run).base : undefined;
}

/** The base's newest commit, if the head must move onto it: it conflicts, or holds what the base has dropped. */
async function findMovedBase({ journal, mirror }: Context): Promise<string | undefined> {
  const { work } = journal.run;
  const { base, baseRef: ref, head } = commitsOf(journal.run);
  const isUnmoved = (await mirror.resolve(`refs/heads/${ref}`)) === base && !work.pushed;
  const fork = isUnmoved ? undefined : await mirror.findFork({ head, base: { ref, commit: base } });
  if (!fork || fork.base === "current") return undefined;
  if (fork.base === "rewritten") return fork.tip;
  // No attempt is left to resolve a conflict with.
  if (statusOnDelivery(work).kind === "given-up") return undefined;
  const trial = await mirror.tryCarry({ head, oldBase: fork.commit, newBase: fork.tip });
  return trial.kind === "clean" ? undefined : fork.tip;
}

/** Whether a key or an author has been set since the head was made, as a refusal may have asked for. */
async function isByOldSettings({ journal: { run }, repo, mirror }: Context): Promise<boolean> {
  const { head } = commitsOf(run);
  const { signingKey } = repo.settings.commit;
  if (run.work.parents.includes(head) || !(signingKey || run.refusal)) return false;
  const [made, { author }] = await Promise.all([mirror.readCommitter(head), committerOf(repo, run)]);
  return (signingKey !== undefined && !made.isSigned) || !author?.email.includes(made.email);
}
