import type { JobId, JobRef } from "./pass.ts";

/** Values by issue. An issue is its id in its tracker, whichever repository it is routed to. */
export class IssueMap<T> {
  readonly #trackers = new Map<string | undefined, Map<string, T>>();

  /** The value for `ref`, or for another id in its tracker. 12 and "12" are one id. */
  get(ref: JobRef, issue: JobId = ref.issue): T | undefined {
    return this.#trackers.get(ref.tracker ?? ref.repo)?.get(`${issue}`);
  }

  set(ref: JobRef, value: T, issue: JobId = ref.issue): void {
    const tracker = ref.tracker ?? ref.repo;
    const values = this.#trackers.get(tracker) ?? new Map<string, T>();
    this.#trackers.set(tracker, values.set(`${issue}`, value));
  }
}

/** Files things under their own issue. */
export function byIssue<T extends JobRef>(things: readonly T[]): IssueMap<T> {
  const map = new IssueMap<T>();
  for (const thing of things) map.set(thing, thing);
  return map;
}

/** How an answer names a job. */
export function refOf({ repo, issue }: JobRef): JobRef {
  return repo === undefined ? { issue } : { repo, issue };
}

/** How a sentence names a job: `#12`, or its name. */
export function nameOf(issue: JobId): string {
  return typeof issue === "number" ? `#${issue}` : issue;
}

/** Sorts numbers first, from the lowest. Names keep the order that they have. */
export function byId(a: JobId, b: JobId): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return Number(typeof a === "string") - Number(typeof b === "string");
}
