// Looks after open pull requests until they merge: CI, comments, conflicts, and the merge itself.
import type { PullRequest } from "@nightloom/forge";
import type { Run } from "@nightloom/store";
import type { Mirror } from "@nightloom/worker";
import { messageOf } from "../message-of.ts";
import type { Survey, Surveyed } from "../pass/survey.ts";
import { enter } from "../run/advance.ts";
import type { Change } from "../run/outcome.ts";
import { isGivenUp } from "../run/states.ts";
import type { Repo, Workplace } from "../site.ts";
import { type Move, nextMove, type PullFacts, queuedEvent } from "./next-move.ts";

/** Acts on one repository's pull requests, and updates its surveyed runs. Gives the time of the next move that is only waiting. */
export async function followPullRequests(
  site: Workplace,
  repo: Repo,
  survey: Survey,
): Promise<number | undefined> {
  const own = survey.active.filter((entry) => entry.repo === repo);
  const open = own.flatMap((entry) => {
    const { run, queued } = entry;
    const resting =
      (run.state === "done" || run.state === "draft") && !isGivenUp(run) && run.settled && !run.retry;
    const pull = survey.pulls.get(repo)?.find(({ branch }) => branch === run.branch);
    return resting && queued && pull && run.base && run.pullRequest?.state === "open" ? { entry, pull } : [];
  });
  if (open.length === 0) return undefined;

  const mirror = await site.mirror(repo);
  await mirror.fetch();
  // One at a time: each merge makes every other pull request stale.
  let merging = own.some(
    ({ run }) => run.errand === UPDATING && (run.state === "running" || run.state === "parked"),
  );
  let due: number | undefined;
  async function follow(entry: Surveyed, pull: PullRequest): Promise<void> {
    const facts = await readFacts(site, mirror, entry, pull, survey.now);
    const move = facts && nextMove(entry.run, facts, repo.settings);
    if (!move || (merging && (move.kind === "merge" || move.kind === "update"))) return;
    if (move.kind === "wait" && move.until) due = Math.min(due ?? move.until, move.until);
    const change = await carryOut(site, entry, pull, move, survey.now);
    merging ||= move.kind === "update" || change?.pullRequest?.state === "merged";
    if (change) entry.run = (await site.store.runs.save(entry.run, change)) ?? entry.run;
  }
  for (const { entry, pull } of open) {
    await follow(entry, pull).catch((error: unknown) => {
      survey.problems.push({ message: `${pull.branch}: ${messageOf(error)}` });
    });
  }
  return due;
}

const UPDATING = "It is being brought up to date with the base, to be merged.";

async function readFacts(
  site: Workplace,
  mirror: Mirror,
  entry: Surveyed,
  pull: PullRequest,
  now: number,
): Promise<PullFacts | undefined> {
  const { forge } = entry.repo;
  const [head, commit] = await Promise.all(
    [entry.run.branch, pull.base].map((branch) => mirror.resolve(`refs/heads/${branch}`)),
  );
  const common = head && commit && (await mirror.mergeBase(head, commit));
  if (!head || !commit || !common) return undefined;

  if (head !== entry.run.head) {
    // A person has pushed, and any follow-up builds on their commits.
    const files = (await mirror.changes(common, head)).map(({ path }) => path);
    const base = { ref: pull.base, commit: common };
    const pullRequest = entry.run.pullRequest && { ...entry.run.pullRequest, pushedAt: now };
    const saved = await site.store.runs.save(entry.run, {
      head,
      pushed: head,
      parents: [head],
      base,
      files,
      pullRequest,
    });
    if (!saved) return undefined;
    entry.run = saved;
  }
  const [checks, feedback, trial] = await Promise.all([
    forge.checks(head),
    forge.listFeedback(pull),
    common === commit ? undefined : mirror.tryMerge(head, commit),
  ]);
  const relation = trial ? (trial.kind === "clean" ? "behind" : "conflicts") : "current";
  return { checks, feedback, base: { commit, relation }, draft: pull.draft, now };
}

async function carryOut(
  site: Workplace,
  { run, repo }: Surveyed,
  pull: PullRequest,
  move: Move,
  now: number,
): Promise<Change | undefined> {
  const say = (text: string): void => site.report({ repo: run.repo, issue: run.issue, level: "step", text });
  const handling = (...events: string[]): Change => ({ handled: [...run.handled, ...events] });
  const used = { ...run.used, attempts: 0, failures: 0, continuations: 0 };

  switch (move.kind) {
    case "wait":
      return noting(run, move.note);
    case "update":
      return { ...enter("parked", "follow-up", UPDATING, now), errand: UPDATING, todo: move.todo, used };
    case "follow-up": {
      say(move.reason);
      if (used.followUps >= site.limits.followUps) {
        return {
          ...handling(...move.events),
          ...enter("failed", "follow-ups", `${move.reason} No follow-up is left (limits.followUps).`),
          feedback: move.errand,
        };
      }
      const { errand, todo } = move;
      return {
        ...handling(...move.events),
        ...enter("parked", "follow-up", move.reason, now),
        errand,
        todo,
        used: { ...used, followUps: used.followUps + 1 },
      };
    }
    case "rerun": {
      const again: string[] = [];
      for (const job of move.jobs) if (await repo.forge.rerun(job)) again.push(`job:${job.id}`);
      say(
        again.length > 0
          ? "CI failed, and is run once more"
          : "CI failed, and this forge cannot run it again",
      );
      return handling(...move.events, ...again);
    }
    case "merge": {
      const outcome = await repo.forge.merge(pull, {
        commit: run.head ?? pull.head,
        method: repo.settings.mergeMethod,
      });
      if (outcome.kind === "refused") return noting(run, `It could not be merged: ${outcome.detail}`);
      say(outcome.kind === "merged" ? `merged ${run.branch}` : "is in the merge queue");
      if (outcome.kind === "queued") return handling(queuedEvent(run, now));
      return {
        settled: false,
        pullRequest: run.pullRequest && { ...run.pullRequest, state: "merged", note: undefined },
      };
    }
  }
}

function noting({ pullRequest }: Run, note: string | undefined): Change | undefined {
  return pullRequest && pullRequest.note !== note
    ? { pullRequest: { ...pullRequest, note }, settled: false }
    : undefined;
}
