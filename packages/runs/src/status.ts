/**
 * What a parked run waits for. `no-model` is an outage that no wait will end. `new` is a task that has not
 * been admitted yet, and `follow-up` a run that has been given more to do; both wait only for their turn.
 */
export type ParkCause =
  "outage" | "no-model" | "daily-budget" | "plan-limit" | "broken" | "follow-up" | "new";

/** What a blocked run needs from a person. `refused`: the repository would take no run's work. */
export type BlockCause =
  "question" | "cannot-do" | "approval" | "refused" | "too-large" | "broken" | "crashed";

/** The limit that a failed run has used up. */
export type FailCause = "attempts" | "continuations" | "follow-ups" | "run-budget";

/** The run has steps to do. */
type Unfinished =
  /** It is admitted, and no conductor has taken it yet. */
  | { kind: "queued" }
  /** `conductor` is the process that took it, which may have died since. */
  | { kind: "running"; conductor: string }
  /** It goes on by itself from `wakeAt`, or as soon as admission lets it. */
  | { kind: "parked"; cause: ParkCause; reason: string; wakeAt?: number | undefined }
  | { kind: "blocked"; cause: BlockCause; reason: string };

/** Its pull request is open, and a follow-up may give it more steps. */
type Delivered =
  | { kind: "ready"; reason?: string | undefined }
  /** A draft, because the council could not decide. */
  | { kind: "undecided"; reason: string };

/** No event leads out of these. A retry is a new run. */
type Final =
  | { kind: "done"; cause: "answered" | "merged" | "closed" | "branch-deleted"; reason?: string | undefined }
  /** A draft that the council would not pass, with no attempt left. */
  | { kind: "given-up"; reason: string }
  | { kind: "failed"; cause: FailCause; reason: string }
  | { kind: "cancelled"; cause: "unqueued" | "by-user"; reason: string };

/** Where a run stands. Only `transition` writes one. */
export type Status = Unfinished | Delivered | Final;

const PHASES = {
  queued: "unfinished",
  running: "unfinished",
  parked: "unfinished",
  blocked: "unfinished",
  ready: "delivered",
  undecided: "delivered",
  done: "final",
  "given-up": "final",
  failed: "final",
  cancelled: "final",
} as const satisfies Record<Status["kind"], string>;

type HasStatus = { status: Status };

/** Whether a run has steps to do, now or after a wait. */
export const isUnfinished = ({ status }: HasStatus): boolean => PHASES[status.kind] === "unfinished";

/** Whether a run rests on an open pull request that is looked after. */
export const isDelivered = ({ status }: HasStatus): boolean => PHASES[status.kind] === "delivered";

/** Whether a run's status will never change again. */
export const isFinal = ({ status }: HasStatus): boolean => PHASES[status.kind] === "final";

/** Whether a run is admitted: a conductor has it, had it when it died, or is about to take it. */
export const isAdmitted = ({ status }: HasStatus): boolean =>
  status.kind === "queued" || status.kind === "running";

/** Whether a task has yet to be admitted for the first time, so that it has no lane yet. */
export const isNew = ({ status }: HasStatus): boolean => status.kind === "parked" && status.cause === "new";

/** Whether a run can go on now. A clock that was set back ends the wait, or it would last that much longer. */
export function isDue(run: HasStatus & { updatedAt: number }, now: number): boolean {
  const { status, updatedAt } = run;
  if (status.kind !== "parked") return isAdmitted(run);
  return (status.wakeAt ?? now) <= now || now < updatedAt - 60_000;
}
