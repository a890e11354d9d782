// Looks after open pull requests until they merge: CI, comments, conflicts, and the merge itself.
import type { PullRequest } from "@nightloom/forge";
import { messageOf } from "@nightloom/format";
import { isDelivered, isUnfinished, jobOf, type Run, type RunEvent } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import type { Problem } from "../cluster/cluster.ts";
import type { Lease, LocalMirror } from "../lease.ts";
import type { Conductor, Repo } from "../site.ts";
import { type Move, nextMove, type PullFacts, queuedKey } from "./next-move.ts";

type Parts = Conductor & { lease: Lease; repo: Repo };

/** The runs that were followed, as they are now, and when each move that only waits can be made. */
type Followed = { runs: Run[]; problems: Problem[]; dueTimes: number[] };

/** Acts on one repository's pull requests. */
export async function followPullRequests(
  parts: Parts,
  { runs, pulls, now }: { runs: Run[]; pulls: PullRequest[]; now: number },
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
    const run = branch?.pushed ? await apply(found, branch.pushed) : found;
    if (!branch || !run) return found;
    const [checks, feedback] = await Promise.all([
      repo.forge.checks(branch.head),
      repo.forge.listFeedback(pull),
    ]);
    const move = nextMove(
      run,
      { checks, feedback, base: branch.base, draft: pull.draft, now },
      repo.settings,
    );

    const isTowardsMerge =
      move.kind === "merge" || (move.kind === "follow-up" && move.followUp.kind === "update");
    if (isMerging && isTowardsMerge) return run;
    if (move.kind === "wait" && move.until) followed.dueTimes.push(move.until);
    const next = (await apply(run, await carryOut(parts, { run, pull, now }, move))) ?? run;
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

/** Does what a move asks of the forge, and gives what that means for the run. */
async function carryOut(
  { output, lease, repo }: Parts,
  { run, pull, now }: { run: Run; pull: PullRequest; now: number },
  move: Move,
): Promise<RunEvent> {
  const say = (text: string): void => output.report({ ...jobOf(run), level: "step", text });
  switch (move.kind) {
    case "wait":
      return { kind: "merge-noted", note: move.note };
    case "follow-up":
      if (move.followUp.kind !== "update") say(move.reason);
      return move;
    case "rerun": {
      const again: string[] = [];
      for (const job of move.jobs)
        if (await lease.write(repo.forge, (forge) => forge.rerun(job))) again.push(`job:${job.id}`);
      say(
        again.length > 0
          ? "CI failed, and is run once more"
          : "CI failed, and this forge cannot run it again",
      );
      return { kind: "handled", keys: [...move.keys, ...again] };
    }
    case "merge": {
      const how = { commit: run.work.head ?? pull.head, method: repo.settings.mergeMethod };
      const outcome = await lease.write(repo.forge, (forge) => forge.merge(pull, how));
      if (outcome.kind === "refused")
        return { kind: "merge-noted", note: `It could not be merged: ${outcome.detail}` };
      say(outcome.kind === "merged" ? `merged ${run.work.branch}` : "is in the merge queue");
      if (outcome.kind === "queued") return { kind: "handled", keys: [queuedKey(run, now)] };
      return { kind: "pull-request-ended", state: "merged" };
    }
  }
}
