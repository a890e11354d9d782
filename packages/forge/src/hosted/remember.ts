import { LRUCache } from "lru-cache";
import type { WireIssue } from "./wire.ts";

/**
 * Shares one lookup for each set of arguments for a while. A failure is forgotten, so an outage does not
 * outlast itself.
 */
export function remember<Args extends unknown[], T>(
  lookUp: (...args: Args) => Promise<T>,
  now: () => number,
  forMs = Number.POSITIVE_INFINITY,
) {
  const known = new LRUCache<string, { at: number; value: Promise<T> }>({ max: 2000 });
  return (...args: Args): Promise<T> => {
    const key = JSON.stringify(args);
    const earlier = known.get(key);
    if (earlier && Math.abs(now() - earlier.at) < forMs) return earlier.value;
    const value = lookUp(...args);
    known.set(key, { at: now(), value });
    value.catch(() => known.delete(key));
    return value;
  };
}

/** Looks something up again only once its issue has changed, or when `keep` says that the answer does not last. */
export function untilUpdated<Issue extends Pick<WireIssue, "number" | "updated_at">, T>(
  lookUp: (issue: Issue) => Promise<T>,
  now: () => number,
  keep = (_value: T) => true,
) {
  const known = new LRUCache<number, { stamp: string; value: T }>({ max: 20_000 });
  return async (issue: Issue): Promise<T> => {
    const earlier = known.get(issue.number);
    if (earlier?.stamp === issue.updated_at) return earlier.value;
    // Times count whole seconds: an issue this fresh could change again and keep its stamp.
    const settled = now() - Date.parse(issue.updated_at) > 3000;
    const value = await lookUp(issue);
    if (settled && keep(value)) known.set(issue.number, { stamp: issue.updated_at, value });
    return value;
  };
}
