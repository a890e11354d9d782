import { IssueMap } from "./issue-map.ts";
import type { Hold, HoldReason, Job, JobRef, LiveRun, Pass } from "./pass.ts";

const byLimit = (reason: HoldReason, detail: string): Hold => ({ reason, detail, holder: { kind: "limit" } });
/** Money as a hold or an outlook shows it. */
export const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`;
const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

function byPool(reason: HoldReason, why: string, until: number | undefined): Hold {
  const holder = { kind: "pool" } as const;
  if (until === undefined) return { reason, detail: why, holder };
  // Rounded up, so that the wait is over at the time that is named.
  const minute = new Date(Math.ceil(until / 60_000) * 60_000).toISOString().slice(0, 16).replace("T", " ");
  return { reason, detail: `${why} It can start at ${minute} UTC.`, holder, until };
}

/** What must be left of the budget for a run to finish. */
export function budgetNeeded({ estimate }: Job, { runSpend }: Pass["limits"]): number {
  return Math.min(estimate ?? runSpend ?? 0, runSpend ?? Number.POSITIVE_INFINITY);
}

/** What a live run will probably still spend. */
export function stillToSpend(run: LiveRun<JobRef>, limits: Pass["limits"]): number {
  return run.stillToSpend ?? (run.estimate === undefined ? 0 : budgetNeeded(run, limits));
}

/** Workers, pull requests, disk, money and models: what is left of each as a pass admits issues. */
export class Capacity {
  readonly #pass: Pass<JobRef>;
  readonly #caps: Map<string | undefined, number | undefined>;
  readonly #busyIn = new Map<string | undefined, number>();
  readonly #hasPullRequest = new IssueMap<true>();
  #busy = 0;
  #admitted = 0;
  #pullRequests = 0;
  #promised = 0;

  constructor(pass: Pass<JobRef>) {
    this.#pass = pass;
    this.#caps = new Map(pass.repos?.map(({ name, workers }) => [name, workers]));
    for (const open of pass.pullRequests ?? []) if (!open.givenUp) this.#countPullRequest(open);
    for (const run of pass.runs ?? []) {
      if (!run.readOnly) this.#countPullRequest(run);
      if (!run.parked) this.#countWorker(run, stillToSpend(run, pass.limits));
    }
  }

  /** Whether any worker is left. */
  get hasWorker(): boolean {
    return this.#busy < this.#pass.limits.workers;
  }

  /** Takes what an admitted issue needs. */
  take(queued: Job): void {
    this.#admitted++;
    this.#countWorker(queued, budgetNeeded(queued, this.#pass.limits));
    if (!queued.readOnly) this.#countPullRequest(queued);
  }

  /** The first thing that there is too little of for this issue. */
  hold(queued: Job): Hold | undefined {
    return this.#roomHold(queued) ?? this.#budgetHold(queued) ?? this.#modelHold(queued);
  }

  #roomHold({ repo, readOnly, resumes }: Job): Hold | undefined {
    const { limits, disk } = this.#pass;
    if (!this.hasWorker)
      return byLimit("workers", `No worker is free (limits.workers gives ${limits.workers}).`);
    const cap = this.#caps.get(repo);
    if (cap !== undefined && (this.#busyIn.get(repo) ?? 0) >= cap) {
      return byLimit("repo-cap", `${repo} already has as many runs as it allows at a time (${cap}).`);
    }
    const most = limits.openPullRequests;
    if (!readOnly && !resumes && most !== undefined && this.#pullRequests >= most) {
      return byLimit(
        "pull-request-limit",
        `Pull requests that are open or on their way have reached limits.openPullRequests (${most}). Merge or close one.`,
      );
    }
    if (!disk || disk.free >= disk.needed) return undefined;
    return byLimit(
      "disk",
      `Only ${gigabytes(disk.free)} of disk is free, and a run needs ${gigabytes(disk.needed)}. Free some space.`,
    );
  }

  #budgetHold(queued: Job): Hold | undefined {
    const { budgetLeft, budgetName = "budgetLeft", limits } = this.#pass;
    if (budgetLeft === undefined) return undefined;
    const [needed, left] = [budgetNeeded(queued, limits), Math.max(0, budgetLeft - this.#promised)];
    const isUnpriced = queued.estimate === undefined && limits.runSpend === undefined;
    // Sums of cents are not exact in binary.
    if (isUnpriced ? left > 0 : needed <= left + 1e-9) return undefined;
    const others = this.#promised > 0 ? " once the other runs are paid for" : "";
    const need = isUnpriced ? "Its cost is not known" : `It needs about ${dollars(needed)}`;
    const has = `the budget has ${dollars(left)} left${others}`;
    return byLimit("budget", `${need}, and ${has}. Wait, or raise ${budgetName}.`);
  }

  #modelHold({ planLimit, noModel }: Job): Hold | undefined {
    const { allowance } = this.#pass;
    if (planLimit)
      return byPool("plan-limit", "The agent's plan has reached its usage limit.", planLimit.until);
    if (noModel) return byPool("no-model", noModel.reason, noModel.until);
    if (!allowance || this.#admitted < allowance.runs) return undefined;
    return byPool("no-model", "The pool's models cannot carry another run now.", allowance.until);
  }

  #countWorker({ repo }: JobRef, cost: number): void {
    this.#busy++;
    this.#busyIn.set(repo, (this.#busyIn.get(repo) ?? 0) + 1);
    this.#promised += cost;
  }

  #countPullRequest(ref: JobRef): void {
    if (!this.#hasPullRequest.get(ref)) this.#pullRequests++;
    this.#hasPullRequest.set(ref, true);
  }
}
