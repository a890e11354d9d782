// What becomes of a stacked run, from the state of the pull requests under it.
import { isOwnBranch, type PullRequest } from "@nightloom/forge";
import type { Layer, NewRun, Stack } from "@nightloom/runs";

export type Lower = { layer: Layer; state: PullRequest["state"] };

export type StackFacts = {
  /** The pull requests under it, nearest first, down to the first that is merged. */
  lowers: Lower[];
  hasLowerBranch: boolean;
  /** Its own pull request, as the forge has it. */
  pull: Pick<PullRequest, "state" | "base" | "orphaned"> | undefined;
};

export type Restack =
  /** `isPullLost`: the forge has closed its pull request, which is to be opened again when the hold ends. */
  | { kind: "stay"; stack: Stack; isPullLost: boolean }
  /** With no `ref`, it goes where the lower one went. */
  | { kind: "leave"; ref?: string }
  /** A person merged it into the lower branch, which is merged too. Only git can tell which came first. */
  | { kind: "trace" };

/** Whether a pull request was merged into another of ours, and so may not have reached the base. */
export function isMergedIntoStack(pull: StackFacts["pull"]): boolean {
  return pull?.state === "merged" && isOwnBranch(pull.base);
}

export function planRestack(run: NewRun, facts: StackFacts): Restack {
  const { lowers, hasLowerBranch, pull } = facts;
  const [nearest] = lowers;
  if (!nearest || nearest.state === "merged") return { kind: isMergedIntoStack(pull) ? "trace" : "leave" };

  const { branch } = nearest.layer;
  const wasOnLower = hasLowerBranch && run.work.base?.ref === branch && !run.stack?.held?.branchGone;
  const isMovedByPerson = wasOnLower && pull?.state === "open" && !isOwnBranch(pull.base);
  if (isMovedByPerson) return { kind: "leave", ref: pull.base };

  const unmerged = lowers.filter(({ state }) => state !== "merged").reverse();
  const closed = unmerged.find(({ state }) => state === "closed");
  const reason = whyHeld(nearest.layer, closed?.layer, facts);
  const below = unmerged.map(({ layer }) => layer);
  return {
    kind: "stay",
    stack: reason ? { below, held: { reason, ...(!hasLowerBranch && { branchGone: true }) } } : { below },
    isPullLost: closed !== undefined && pull?.orphaned === true,
  };
}

function whyHeld(nearest: Layer, closed: Layer | undefined, facts: StackFacts): string | undefined {
  if (closed) return `It is stacked on #${closed.issue}, whose pull request was closed. Its work is kept.`;
  if (isMergedIntoStack(facts.pull))
    return `It was merged into ${facts.pull?.base}, and reaches the base only with that branch.`;
  return facts.hasLowerBranch
    ? undefined
    : `It is stacked on ${nearest.branch}, which is gone. Its work is kept.`;
}
