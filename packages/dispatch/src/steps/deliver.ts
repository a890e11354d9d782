import { commitsOf, isReadOnly, type StepResult, statusOnDelivery } from "@nightloom/runs";
import { readTemplate } from "../conversation/house-rules.ts";
import { RunLost } from "../lease.ts";
import { type Cautions, pullRequestBody, titleOf } from "../text/pull-request.ts";
import type { Uses } from "./context.ts";
import { inspect } from "./inspect.ts";

type Context = Uses<"journal" | "repo" | "mirror" | "lease" | "store" | "secrets">;

/** Pushes the run's head and opens or updates its pull request. A run with no change ends in its words alone. */
export async function deliverStep(context: Context): Promise<StepResult> {
  const { journal, mirror, lease } = context;
  const { work, task, pullRequest } = journal.run;
  const { base, head } = commitsOf(journal.run);
  const isUnchanged = work.files.length === 0 && (!pullRequest || head === base);
  if (isUnchanged || isReadOnly(task.chain.steps)) return { kind: "answered" };

  const [{ concerns, ...cautions }] = await Promise.all([inspect(context), mirror.fetch()]);
  if (concerns.length > 0) {
    const reason = `The change is held for a person: ${concerns.join("; ")}.`;
    return { kind: "blocked", cause: "approval", reason };
  }
  // A push that a crash kept off the record.
  if (work.pushed !== head && (await mirror.resolve(`refs/heads/${work.branch}`)) === head)
    await journal.record({ kind: "pushed", commit: head });

  const isGivenUp = statusOnDelivery(work).kind === "given-up";
  const conflicting = isGivenUp ? undefined : await conflictingBase(context);
  if (conflicting) return { kind: "merge-needed", merge: { commit: conflicting, of: "base" } };

  await requireUncancelled(context);
  const push = await lease.push(mirror, {
    commit: head,
    branch: work.branch,
    expected: journal.run.work.pushed,
  });
  if (push.kind === "foreign-commits") return afterForeignCommits(context, push.head);
  await journal.record({ kind: "pushed", commit: head });

  for (const { branch, files } of cautions.collisions)
    journal.say(`conflicts with ${branch} in ${files.join(", ")}`, "warning");
  return openPullRequest(context, cautions);
}

/** A cancellation stops a step only at the next tick, which is too late for a push. */
async function requireUncancelled({ journal, store }: Context): Promise<void> {
  const { id, epoch } = journal.run;
  if ((await store.runs.epochs([id])).get(id) !== epoch) throw new RunLost();
}

async function openPullRequest(context: Context, inspection: Cautions): Promise<StepResult> {
  const { repo, mirror, lease, store } = context;
  const { run } = context.journal;
  const { base, baseRef, head } = commitsOf(run);
  const { branch } = run.work;
  const [changes, cost] = await Promise.all([mirror.changes(base, head), store.spend.byRun([run.id])]);
  const status = statusOnDelivery(run.work);
  const draft = status.kind !== "ready";
  const before =
    run.pullRequest && !run.pullRequest.draft ? await repo.forge.findPullRequest(branch) : undefined;
  const template = await readTemplate(mirror, base);
  const report = {
    template,
    run,
    repo,
    changes,
    inspection,
    cost: cost.get(run.id) ?? 0,
    draftReason: status.reason,
  };
  const { number, url, state } = await lease.write(repo.forge, (forge) =>
    forge.upsertPullRequest({
      branch,
      base: baseRef,
      title: titleOf(run, repo),
      body: pullRequestBody(report),
      draft: draft || before?.draft,
      again: run.isRetry && !run.pullRequest,
    }),
  );
  const weakensTests = inspection.weakenedTests.length > 0;
  const pushedAt = await store.now();
  return { kind: "delivered", pullRequest: { number, url, state, draft, weakensTests, pushedAt } };
}

/** The base branch's newest commit, if the head cannot be merged with it. */
async function conflictingBase({ journal, mirror }: Context): Promise<string | undefined> {
  const { base, baseRef, head } = commitsOf(journal.run);
  const tip = await mirror.resolve(`refs/heads/${baseRef}`);
  return !tip || tip === base || (await mirror.tryMerge(head, tip)).kind === "clean" ? undefined : tip;
}

async function afterForeignCommits(
  { journal, mirror }: Context,
  theirs: string | undefined,
): Promise<StepResult> {
  if (!theirs) return { kind: "branch-deleted" };
  await mirror.fetch();
  if (await mirror.isAncestor(theirs, commitsOf(journal.run).head))
    return { kind: "push-found", commit: theirs };
  return { kind: "merge-needed", merge: { commit: theirs, of: "branch" } };
}
