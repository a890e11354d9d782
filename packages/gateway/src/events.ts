import type { Failover } from "./grant.ts";

/** What a gateway tells its owner. `message` is a sentence for a person, and never holds a key. */
export type GatewayEvent = { message: string } & (
  | ({ kind: "failover"; repo?: string; issue?: number } & Failover)
  /** `notify` is false for a slot that says `notify:off`. */
  | { kind: "slot-cooling"; model: string; until: number; notify: boolean }
  | { kind: "slot-back"; model: string; notify: boolean }
  /** Once for each outage of a selector, as is `pool-back`. */
  | { kind: "pool-exhausted"; selector: string; until: number }
  | { kind: "pool-back"; selector: string }
  /** Once each time that the day's budget fills up. */
  | { kind: "day-spent"; until: number }
  /** Once a model. */
  | { kind: "unknown-price"; model: string }
  /** Something works less well than it should: the store is away, or the pool file has a mistake. */
  | { kind: "degraded" }
);
