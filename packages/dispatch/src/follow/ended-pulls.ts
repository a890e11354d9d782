// A pull request can stay open with no run to look after it. Merging it must not bring back what the base has dropped.

import type { PullRequest } from "@nightloom/forge";
import { type Commit, issueOf, jobOf, type Run, type RunEvent } from "@nightloom/runs";
import type { Move } from "@nightloom/worker";
import { eventApplier } from "../apply-event.ts";
import type { LocalMirror } from "../lease.ts";
import { retryTask } from "../make-run.ts";
import { runPaths } from "../places.ts";
import type { RepoContext } from "../repo-context.ts";
import { findTrunk } from "../stack/trunk.ts";
import { HOLDS_DROPPED, holdsDroppedComment, movedComment, WAS_MOVED } from "../text/dropped-commits.ts";
import { committerOf } from "../workspace/committer.ts";

type Parts = RepoContext & { mirror: LocalMirror };

/**
 * Takes a pull request off a base that was rewritten or squashed, if git can do that alone. One that stays is
 * made a draft that says why. The branch of an issue that is no longer queued is never pushed to.
 */
export async function guardEndedPull(
  parts: Parts,
  run: Run,
  { pull, isQueued }: { pull: PullRequest; isQueued: boolean },
): Promise<Run> {
  const { mirror } = parts;
  const { base, branch } = run.work;
  const head = await mirror.resolve(`refs/heads/${branch}`);
  const fork = head && base && (await mirror.findFork({ head, base: { ...base, ref: pull.base } }));
  if (!head || !fork) return run;

  const hasWarned = run.pullRequest?.note === HOLDS_DROPPED;
  if (fork.base !== "rewritten")
    return hasWarned ? ((await record(parts, run, { kind: "merge-noted", note: undefined })) ?? run) : run;
  if (isQueued && run.status.kind === "given-up") return askForMove(parts, run);

  // First, since the forge may refuse the push.
  const warned = hasWarned ? run : await warn(parts, run, { ...pull, head });
  if (!warned || !isQueued) return warned ?? run;
  const move = { head, oldBase: fork.commit, newBase: fork.tip };
  return (await moveBranch(parts, warned, pull, move)) ?? warned;
}

const record = ({ site, lease }: Parts, run: Run, event: RunEvent): Promise<Run | undefined> =>
  eventApplier(site, lease)(run, event);

/** A draft that the council would not pass has all its evidence, so a new run moves it and checks it again. */
async function askForMove(parts: Parts, run: Run): Promise<Run> {
  const { site, repo } = parts;
  // Admission makes an issue's new run.
  if (issueOf(run) !== undefined)
    return (await record(parts, run, { kind: "retry-asked", from: "moved" })) ?? run;
  await retryTask(site, repo, { ...run, retry: "moved" });
  return (await site.store.runs.get(run.id)) ?? run;
}

async function warn(parts: Parts, run: Run, pull: PullRequest): Promise<Run | undefined> {
  const { lease, repo } = parts;
  // On record first, or a retry would take it for a person's draft and leave it one.
  const drafted = pull.draft ? run : await record(parts, run, { kind: "made-draft" });
  if (!drafted) return undefined;
  await lease.write(repo.forge, (forge) => forge.makeDraft(pull, holdsDroppedComment(pull)));
  return record(parts, drafted, { kind: "merge-noted", note: HOLDS_DROPPED });
}

/** Gives nothing when there is a conflict, or someone has pushed meanwhile. */
async function moveBranch(parts: Parts, run: Run, pull: PullRequest, move: Move): Promise<Run | undefined> {
  const { machine, output, lease, repo, mirror } = parts;
  const commit = await remake(parts, run, pull, move);
  if (!commit) return undefined;
  const trunk = run.stack && (await findTrunk(parts, move.newBase));
  const push = await lease.push(mirror, {
    commit: commit.head,
    branch: pull.branch,
    expected: move.head,
    replaces: move.head,
    base: trunk ?? move.newBase,
  });
  if (push.kind !== "pushed") return undefined;

  output.report({ ...jobOf(run), level: "step", text: `its pull request is moved onto ${pull.base}` });
  const event = { kind: "branch-moved", from: move.head, commit, trunk, note: WAS_MOVED } as const;
  const moved = await record(parts, run, event);
  if (moved?.work.head === commit.head) await mirror.keep(runPaths(machine.stateDir, run).ref, commit.head);
  const comment = movedComment({ base: pull.base, from: move.head, to: commit.head });
  await lease.write(repo.forge, (forge) => forge.makeDraft(pull, comment));
  return moved;
}

async function remake(
  { repo, mirror }: Parts,
  run: Run,
  pull: PullRequest,
  move: Move,
): Promise<Commit | undefined> {
  const trial = await mirror.tryCarry(move);
  if (trial.kind === "conflicts") return undefined;
  const head = await mirror.carry({
    ...move,
    treeOf: trial.tree,
    history: "linear",
    message: `Update ${pull.branch} from ${pull.base}`,
    committer: await committerOf(repo, run),
  });
  const files = (await mirror.changes(move.newBase, head)).map(({ path }) => path);
  return { head, parents: [head], base: { ref: pull.base, commit: move.newBase }, files };
}
