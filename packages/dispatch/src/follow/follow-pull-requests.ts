// Looks after open pull requests until they merge: CI, comments, conflicts, and the merge itself.
import type { Comment, PullRequest } from "@nightloom/forge";
import { messageOf } from "@nightloom/format";
import { isDelivered, issueOf, isUnfinished, jobOf, type Run, type RunEvent } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import type { Problem } from "../cluster/cluster.ts";
import type { Lease, LocalMirror } from "../lease.ts";
import type { Conductor, IssueHome, Repo } from "../site.ts";
import { carryOut } from "./carry-out.ts";
import type { Move } from "./move.ts";
import { nextMove, type PullFacts } from "./next-move.ts";
import { withPatience } from "./patience.ts";
import { collectRemarks, type Remark, readConversation } from "./remarks.ts";
import { sortRemarks } from "./sort-remarks.ts";

type Parts = Conductor & { lease: Lease; repo: Repo };

/** The runs that were followed, as they are now, and when each move that only waits can be made. */
type Followed = { runs: Run[]; problems: Problem[]; dueTimes: number[] };

/** Acts on one repository's pull requests. */
export async function followPullRequests(
  parts: Parts,
  { runs, pulls, now, comments }: { runs: Run[]; pulls: PullRequest[]; now: number; comments: ReadComments },
): Promise<Followed> {
  const { site, machine, lease, repo } = parts;
  const followed: Followed = { runs: [], problems: [], dueTimes: [] };
  const byBranch = new Map(pulls.map((pull) => [pull.branch, pull]));
  const open = runs.flatMap((run) => {
    const pull = byBranch.get(run.work.branch);
    return pull && isDelivered(run) && run.settled && !run.retry && run.work.base ? { run, pull } : [];
  });
  if (open.length === 0) return followed;

  const mirror = await machine.mirror(repo);
  await mirror.fetch();
  const apply = eventApplier(site, lease);
  // One at a time: each merge makes every other pull request stale.
  let isMerging = runs.some(isUpdating);

  async function follow(found: Run, pull: PullRequest): Promise<Run> {
    const branch = await readBranch(mirror, found, pull, now);
    const moved = branch?.pushed ? await apply(found, branch.pushed) : found;
    if (!branch || !moved) return found;
    const [checks, remarks] = await Promise.all([
      repo.forge.checks(branch.head),
      readRemarks(repo, moved, pull, comments),
    ]);
    const run = await withSortedRemarks(parts, moved, remarks);
    if (!run) return moved;
    const conversation = readConversation(run, remarks);
    const facts = { checks, conversation, base: branch.base, draft: pull.draft, now };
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

  for (const { run, pull } of open) {
    await follow(run, pull).then(
      (next) => followed.runs.push(next),
      (error: unknown) => followed.problems.push({ message: `${pull.branch}: ${messageOf(error)}` }),
    );
  }
  return followed;
}

/** The forge is asked about its merge queue only when that matters, since it costs quota. */
async function chooseMove(
  { site, repo }: Parts,
  run: Run,
  pull: PullRequest,
  facts: PullFacts,
): Promise<{ move: Move; stamp: string }> {
  const wanted = nextMove(run, facts, { ...repo.settings, followUps: site.limits.followUps });
  const last = run.pullRequest?.attempt;
  const attempt = last?.head === run.work.head ? last : undefined;
  const matters = wanted.kind === "merge" || wanted.kind === "follow-up" || attempt?.kind === "queued";
  if (!matters) return { move: wanted, stamp: "" };
  const state = await repo.forge.readMergeState(pull);
  return { move: withPatience(wanted, { ...facts, attempt, state }), stamp: state.stamp };
}

function isUpdating(run: Run): boolean {
  return run.agenda.followUp?.kind === "update" && isUnfinished(run) && run.status.kind !== "blocked";
}

/** How a pull request's branch stands to its base. `pushed` is set when a person has added to it. */
type Branch = { head: string; base: PullFacts["base"]; pushed?: RunEvent };

async function readBranch(
  mirror: LocalMirror,
  run: Run,
  pull: PullRequest,
  now: number,
): Promise<Branch | undefined> {
  const [head, commit] = await Promise.all(
    [run.work.branch, pull.base].map((branch) => mirror.resolve(`refs/heads/${branch}`)),
  );
  const common = head && commit && (await mirror.mergeBase(head, commit));
  if (!head || !commit || !common) return undefined;

  const trial = common === commit ? undefined : await mirror.tryMerge(head, commit);
  const relation = trial ? (trial.kind === "clean" ? "behind" : "conflicts") : "current";
  const base = { commit, relation } as const;
  if (head === run.work.head) return { head, base };

  const files = (await mirror.changes(common, head)).map(({ path }) => path);
  const theirs = { head, parents: [head], base: { ref: pull.base, commit: common }, files };
  return { head, base, pushed: { kind: "person-pushed", commit: theirs, at: now } };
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
  { site, lease, output, repo }: Parts,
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
