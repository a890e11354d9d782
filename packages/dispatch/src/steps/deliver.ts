import { isReadOnly, thenJudged } from "../chains/sequence.ts";
import type { Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";
import { spentBy } from "../run/states.ts";
import { pullRequestBody, titleOf } from "../text/pull-request.ts";
import { inspect } from "./inspect.ts";

/** Pushes the run's head and opens or updates its pull request. A run with no change ends in its words alone. */
export async function deliverStep(sitting: Sitting): Promise<Outcome> {
  const { run, repo, site, mirror } = sitting;
  const { base, head, baseRef } = sitting.commits;
  const unchanged = run.files.length === 0 && (!run.pullRequest || head === base);
  if (unchanged || isReadOnly(run.task.chain.steps))
    return { kind: "ended", state: "done", cause: "answered" };

  const [inspection] = await Promise.all([inspect(sitting), mirror.fetch()]);
  if (inspection.concerns.length > 0) {
    return {
      kind: "blocked",
      cause: "approval",
      reason: `The change is held for a person: ${inspection.concerns.join("; ")}.`,
    };
  }
  // A push that a crash kept off the record. Work that the forge has must be added to, not replaced.
  if (run.pushed !== head && (await mirror.resolve(`refs/heads/${run.branch}`)) === head)
    await sitting.save({ pushed: head, parents: [head] });

  const ending = endingOf(sitting);
  const detour = ending.cause === "attempts" ? undefined : await againstFreshBase(sitting);
  if (detour) return detour;

  await sitting.save({});
  const push = await mirror.push({ commit: head, branch: run.branch, expected: sitting.run.pushed });
  if (push.kind === "foreign-commits") return afterForeignCommits(sitting, push.head);
  await sitting.save({ pushed: head, parents: [head], approved: undefined });

  for (const { branch, files } of inspection.collisions)
    sitting.say(`conflicts with ${branch} in ${files.join(", ")}`, "warning");
  const [changes, cost] = await Promise.all([mirror.changes(sitting.commits.base, head), spentBy(site, run)]);
  const draft = ending.state === "draft";
  const before =
    run.pullRequest && !run.pullRequest.draft ? await repo.forge.findPullRequest(run.branch) : undefined;
  const { number, url, state } = await repo.forge.upsertPullRequest({
    branch: run.branch,
    base: baseRef,
    title: titleOf(run, repo),
    body: pullRequestBody({ run: sitting.run, repo, changes, inspection, cost, draftReason: ending.reason }),
    draft: draft || before?.draft,
    again: run.again && !run.pullRequest,
  });
  const weakensTests = inspection.weakenedTests.length > 0;
  return {
    ...ending,
    change: { pullRequest: { number, url, state, draft, weakensTests, pushedAt: await site.store.now() } },
  };
}

function endingOf({ run }: Sitting): Outcome & { kind: "ended" } {
  const review = run.reviews.at(-1);
  if (!review || review.verdict === "ship") return { kind: "ended", state: "done" };
  return review.verdict === "undecided"
    ? {
        kind: "ended",
        state: "draft",
        cause: "undecided",
        reason: `The council could not decide: ${review.summary}`,
      }
    : {
        kind: "ended",
        state: "draft",
        cause: "attempts",
        reason: `The council's verdict is still "${review.verdict}", and no attempt is left.`,
      };
}

async function againstFreshBase(sitting: Sitting): Promise<Outcome | undefined> {
  const { run, mirror } = sitting;
  const { base, baseRef, head } = sitting.commits;
  const tip = await mirror.resolve(`refs/heads/${baseRef}`);
  if (!tip || tip === base || (await mirror.tryMerge(head, tip)).kind === "clean") return undefined;
  return {
    kind: "detour",
    todo: thenJudged(run.task.chain.steps, { kind: "merge", commit: tip, of: "base" }),
  };
}

async function afterForeignCommits(
  { run, mirror, commits }: Sitting,
  theirs: string | undefined,
): Promise<Outcome> {
  if (!theirs)
    return {
      kind: "ended",
      state: "done",
      reason: "Its branch was deleted, so its last work was not pushed.",
    };
  await mirror.fetch();
  // An earlier push of ours that a crash kept off the record.
  if (await mirror.isAncestor(theirs, commits.head))
    return { kind: "detour", todo: run.todo, change: { pushed: theirs } };
  return {
    kind: "detour",
    todo: thenJudged(run.task.chain.steps, { kind: "merge", commit: theirs, of: "branch" }),
  };
}
