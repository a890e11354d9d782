// Looks after open pull requests until they merge: CI, comments, conflicts, and the merge itself.

import type { Comment, PullRequest } from "@nightloom/forge";
import { messageOf } from "@nightloom/format";
import { isDelivered, isFinal, issueOf, isUnfinished, jobOf, type Run, waitingAction } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import { retargetOrphaned } from "../base-branch.ts";
import type { Problem } from "../cluster/cluster.ts";
import type { RepoContext } from "../repo-context.ts";
import type { IssueHome, Repo } from "../site.ts";
import { carryOut } from "./carry-out.ts";
import { guardEndedPull } from "./ended-pulls.ts";
import type { PullMove } from "./move.ts";
import { nextMove, type PullFacts } from "./next-move.ts";
import { obeyCommand } from "./obey-command.ts";
import { unlessQueuedOrRefused } from "./queued-or-refused.ts";
import { readBranch } from "./read-branch.ts";
import { collectRemarks, type Remark, readConversation } from "./remarks.ts";
import { sortRemarks } from "./sort-remarks.ts";

/** The runs that were followed, as they are now, and when each move that only waits can be made. */
type Followed = { runs: Run[]; problems: Problem[]; dueTimes: number[] };

/** `unqueued` are the runs whose issue is closed or has lost its label. Their pull requests are only guarded. */
type Seen = { runs: Run[]; unqueued: Run[]; pulls: PullRequest[]; now: number; comments: ReadComments };

/** Acts on one repository's pull requests. */
export async function followPullRequests(
  parts: RepoContext,
  { runs, unqueued, pulls, now, comments }: Seen,
): Promise<Followed> {
  const { site, machine, lease, repo } = parts;
  const followed: Followed = { runs: [], problems: [], dueTimes: [] };
  const byBranch = new Map(pulls.map((pull) => [pull.branch, pull]));
  const open = [...runs, ...unqueued].filter(
    (run) =>
      (isDelivered(run) || (isFinal(run) && run.pullRequest?.state === "open")) &&
      run.settled &&
      !run.retry &&
      run.work.base &&
      !waitingAction(run) &&
      !run.stack?.held,
  );
  if (open.length === 0) return followed;

  const mirror = await machine.mirror(repo);
  await mirror.fetch();
  const apply = eventApplier(site, lease);
  // One at a time: each merge makes every other pull request stale.
  let isMerging = runs.some(isUpdating);

  async function findOpen({ work: { branch, base }, stack }: Run): Promise<PullRequest | undefined> {
    const listed = byBranch.get(branch) ?? (await repo.forge.findPullRequest(branch));
    // Only `restack` gives a stacked run another base.
    if (stack) return listed?.state === "open" && listed.base === base?.ref ? listed : undefined;
    const pull = listed && (await retargetOrphaned({ repo, mirror, lease }, listed));
    return pull?.state === "open" ? pull : undefined;
  }

  async function follow(found: Run): Promise<Run> {
    if (unqueued.includes(found)) {
      const pull = byBranch.get(found.work.branch);
      return pull ? guardEndedPull({ ...parts, mirror }, found, { pull, isQueued: false }) : found;
    }
    const pull = await findOpen(found);
    if (!pull) return found;
    if (!isFinal(found)) return followDelivered(found, pull);
    const retried = await obeyCommand(parts, found, () => readRemarks(repo, found, pull, comments));
    return retried ?? guardEndedPull({ ...parts, mirror }, found, { pull, isQueued: true });
  }

  async function followDelivered(found: Run, pull: PullRequest): Promise<Run> {
    const branch = await readBranch({ repo, mirror }, found, pull, now);
    const moved = branch?.news ? await apply(found, branch.news) : found;
    if (!branch || !moved) return found;
    const [checks, remarks] = await Promise.all([
      repo.forge.checks(branch.head),
      readRemarks(repo, moved, pull, comments),
    ]);
    const run = await withSortedRemarks(parts, moved, remarks);
    if (!run) return moved;
    const conversation = readConversation(run, remarks);
    const facts = {
      checks,
      conversation,
      base: branch.base,
      altersChecks: branch.altersChecks,
      draft: pull.draft,
      now,
    };
    const { move, stamp } = await chooseMove(parts, run, pull, facts);

    const isTowardsMerge =
      move.kind === "merge" || (move.kind === "follow-up" && move.followUp.kind === "update");
    if (isMerging && isTowardsMerge) return run;
    if (move.kind === "wait" && move.until) followed.dueTimes.push(move.until);
    const situation = { run, pull, now, stamp, release: conversation.release };
    const next = (await apply(run, await carryOut(parts, situation, move))) ?? run;
    isMerging ||= isUpdating(next) || next.pullRequest?.state === "merged";
    return next;
  }

  for (const run of open) {
    await follow(run).then(
      (next) => followed.runs.push(next),
      (error: unknown) => followed.problems.push({ message: `${run.work.branch}: ${messageOf(error)}` }),
    );
  }
  return followed;
}

/** The forge is asked about its merge queue only when that matters, since it costs quota. */
async function chooseMove(
  { site, repo }: RepoContext,
  run: Run,
  pull: PullRequest,
  facts: PullFacts,
): Promise<{ move: PullMove; stamp: string }> {
  const wanted = nextMove(run, facts, { ...repo.settings, followUps: site.limits.followUps });
  const last = run.pullRequest?.attempt;
  const attempt = last?.head === run.work.head ? last : undefined;
  const matters = wanted.kind === "merge" || wanted.kind === "follow-up" || attempt?.kind === "queued";
  if (!matters) return { move: wanted, stamp: "" };
  const state = await repo.forge.readMergeState(pull);
  return { move: unlessQueuedOrRefused(wanted, { ...facts, attempt, state }), stamp: state.stamp };
}

function isUpdating(run: Run): boolean {
  return run.agenda.followUp?.kind === "update" && isUnfinished(run) && run.status.kind !== "blocked";
}

type ReadComments = (tracker: IssueHome, issue: number) => Promise<Comment[] | { unreadable: string }>;

/** Throws where a comment might be missed, since it could be a hold. */
async function readRemarks(repo: Repo, run: Run, pull: PullRequest, read: ReadComments): Promise<Remark[]> {
  const issue = issueOf(run);
  const comments = issue === undefined ? [] : await read(repo.tracker, issue);
  if (!Array.isArray(comments))
    throw new Error(`its issue's comments cannot be read: ${comments.unreadable}`);
  return collectRemarks(run, await repo.forge.listFeedback(pull, repo.settings.reviewBots), comments);
}

/** Puts on record what each new remark wants, so that none is paid for twice. */
async function withSortedRemarks(
  { site, lease, output, repo }: RepoContext,
  run: Run,
  remarks: Remark[],
): Promise<Run | undefined> {
  const { unsorted } = readConversation(run, remarks);
  if (unsorted.length === 0) return run;
  const { keys, problem } = await sortRemarks(site, repo, run, unsorted);
  const text = `new comments count as requests, since ${problem}`;
  if (problem) output.report({ ...jobOf(run), level: "warning", text });
  return eventApplier(site, lease)(run, { kind: "handled", keys });
}
