// What a person can ask of a run, and whether it fits the run as it is.
import { shortCommit } from "@nightloom/format";
import type { Run } from "./run.ts";
import { stackPlaceOf } from "./stack.ts";
import { isDelivered, isUnfinished } from "./status.ts";
import { stackHoldOf, stateOf } from "./view.ts";

/** What a person asks of a run. With an empty `answer`, a held change is allowed as it is. */
export type Action =
  | { kind: "unblock"; answer: string }
  | { kind: "cancel" }
  | { kind: "retry"; from: "kept" | "fresh" }
  | { kind: "change"; request: string }
  | { kind: "merge" };

/** What the person was looking at. What is left out is not compared. */
export type Seen = {
  /** The run's head or the start of it; empty when it had none. */
  commit?: string | undefined;
  /** As `stampOf` gave it. */
  stamp?: string | undefined;
};

/** An action that needs a forge is `waiting` until a conductor has carried it out. */
export type ActionOutcome = { state: "waiting" | "done" | "refused"; detail: string };

/** An action on record. `stamp` is the run's from before it, and is different for each of a run's actions. */
export type ActionRecord = {
  action: Action;
  commit: string;
  stamp: string;
  at: number;
  outcome: ActionOutcome;
};

export type ActionVerdict =
  | { kind: "fits" }
  /** It has been asked for already, as by a double click. */
  | { kind: "repeats"; record: ActionRecord }
  | { kind: "refused"; reason: string };

const SHORTEST_COMMIT = 7;

/** Changes with a run's status and with each action, so that an answer cannot reach a later question. */
export function stampOf({ epoch, actions = [] }: Run): string {
  return `${epoch}.${actions.length}`;
}

/** A run's actions, oldest first. A retry is done once the new run exists, whatever was stored of it. */
export function actionsOf({ actions = [], replaced }: Run): ActionRecord[] {
  return actions.map((record): ActionRecord => {
    const isStarted = replaced && record.action.kind === "retry" && record === actions.at(-1);
    if (isStarted) return { ...record, outcome: { state: "done", detail: "A new run has taken its place." } };
    if (!replaced || record.outcome.state !== "waiting") return record;
    return { ...record, outcome: { state: "refused", detail: "A later run has taken its place." } };
  });
}

/** The action that a conductor has yet to carry out. A run has at most one. */
export function waitingAction(run: Run): ActionRecord | undefined {
  return actionsOf(run).find(({ outcome }) => outcome.state === "waiting");
}

/** Says so when `head` is not the commit that a person saw. */
export function whyMoved(head: string | undefined, seen: string | undefined): string | undefined {
  if (seen === undefined || seen === (head ?? "")) return undefined;
  if (seen.length >= SHORTEST_COMMIT && head?.startsWith(seen)) return undefined;
  const [before, after] = [seen, head].map((commit) => (commit ? shortCommit(commit) : "no commit"));
  return `The commit has moved from ${before} to ${after}, so nothing was done. Look at the change again.`;
}

/** Why an action of this kind does not fit a run's status. */
export function whyUnfit(run: Run, kind: Action["kind"]): string | undefined {
  const { id } = run;
  const state = stateOf(run);
  if (run.replaced) return `${id} has been replaced by a later run.`;
  const inStack = whyUnfitInStack(run, kind);
  if (inStack) return inStack;
  switch (kind) {
    case "unblock":
      return state === "blocked" || state === "parked" ? undefined : `${id} is ${state}, not blocked.`;
    case "cancel":
      return isUnfinished(run) ? undefined : `${id} has already ended: it is ${state}.`;
    case "retry":
      if (isUnfinished(run)) return `${id} is ${state}. Cancel it first, or let it finish.`;
      return state === "merged" ? `${id} is merged. File a new issue for more work.` : undefined;
    case "change":
    case "merge":
      if (run.retry) return `A new run has been asked for in place of ${id}.`;
      if (state === "ready" || (kind === "change" && isDelivered(run))) return undefined;
      if (state !== "draft") return `${id} is ${state}, and has no pull request that is ready.`;
      return `${id} is a draft that the council has not passed. Retry it, or take it over on the forge.`;
  }
}

function whyUnfitInStack(run: Run, kind: Action["kind"]): string | undefined {
  const held = stackHoldOf(run);
  if (held && kind !== "cancel" && kind !== "retry") return `${run.id} is held. ${held}`;
  const place = kind === "merge" ? stackPlaceOf(run) : undefined;
  return place && `${run.id} cannot be merged yet. ${place.text}`;
}

/** Decides whether an action may be taken. */
export function judgeAction(run: Run, action: Action, seen: Seen): ActionVerdict {
  const waiting = waitingAction(run);
  const earlier = actionsOf(run).find(({ stamp }) => stamp === seen.stamp) ?? waiting;
  if (earlier && isSame(earlier.action, action) && !whyMoved(earlier.commit, seen.commit))
    return { kind: "repeats", record: earlier };

  // A run at work changes its status all the time, and can be cancelled only once anyway.
  const hasChanged = seen.stamp !== undefined && seen.stamp !== stampOf(run) && action.kind !== "cancel";
  const reason =
    whyMoved(run.work.head, seen.commit) ??
    whyUnfit(run, action.kind) ??
    (waiting && `An earlier ${waiting.action.kind} of ${run.id} still waits for a conductor.`) ??
    (hasChanged
      ? `${run.id} has changed since you saw it, so nothing was done. Look at it again.`
      : undefined);
  return reason ? { kind: "refused", reason } : { kind: "fits" };
}

function isSame(one: Action, other: Action): boolean {
  const fields = new Map(Object.entries(other));
  return Object.entries(one).every(([name, value]) => fields.get(name) === value);
}
