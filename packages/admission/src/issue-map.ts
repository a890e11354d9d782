import type { IssueRef } from "./pass.ts";

/** Values by issue. An issue is its number in its tracker, whichever repository it is routed to. */
export class IssueMap<T> {
  readonly #trackers = new Map<string, Map<number, T>>();

  /** The value for `ref`, or for another number in its tracker. */
  get(ref: IssueRef, issue: number = ref.issue): T | undefined {
    return this.#trackers.get(ref.tracker ?? ref.repo)?.get(issue);
  }

  set(ref: IssueRef, value: T, issue: number = ref.issue): void {
    const tracker = ref.tracker ?? ref.repo;
    this.#trackers.set(tracker, (this.#trackers.get(tracker) ?? new Map<number, T>()).set(issue, value));
  }
}

/** Files things under their own issue. */
export function byIssue<T extends IssueRef>(things: readonly T[]): IssueMap<T> {
  const map = new IssueMap<T>();
  for (const thing of things) map.set(thing, thing);
  return map;
}
