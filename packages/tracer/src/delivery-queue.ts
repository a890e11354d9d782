import { once } from "node:events";
import { messageOf, type Report } from "./problems.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 60_000;

/** What came of one try. A `deliver` that throws is tried again too. */
export type Delivery =
  | { kind: "delivered" }
  | { kind: "refused"; cause: string }
  | { kind: "retry"; cause: string; afterMs?: number };

type QueueOptions<Item> = {
  capacity: number;
  batchSize: number;
  /** How long the first item waits for company. */
  lingerMs: number;
  deliver(batch: Item[], signal: AbortSignal): Promise<Delivery>;
  report: Report;
};

/** Something that is still sending, and can be given a last chance to finish. */
export type Drainable = { drain(deadline: AbortSignal): Promise<void> };

/** Delivers items in order, in the background. A process stays for the first try, and not for a retry. */
export function deliveryQueue<Item>(options: QueueOptions<Item>): Drainable & { push(item: Item): void } {
  const { capacity, batchSize, lingerMs, deliver, report } = options;
  const waiting: Item[] = [];
  const abandon = new AbortController();
  let worker: Promise<void> | undefined;
  let isDraining = false;
  let hurry = () => {};

  function pause(ms: number, canBeHurried: boolean, keepsAlive = false): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      if (!keepsAlive) timer.unref();
      hurry = () => {
        if (!canBeHurried && !abandon.signal.aborted) return;
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async function work(): Promise<void> {
    await pause(lingerMs, true, true);
    for (let failures = 0; waiting.length > 0 && !abandon.signal.aborted; ) {
      const batch = waiting.slice(0, batchSize);
      const outcome = await attempt(batch);
      if (abandon.signal.aborted) break;
      report(outcome.kind === "delivered" ? undefined : outcome.cause);
      if (outcome.kind !== "retry") {
        waiting.splice(0, batch.length);
        failures = 0;
      } else if (isDraining && failures > 0 && outcome.afterMs === undefined) {
        // A receiver that is down would only hold up the exit.
        break;
      } else {
        const backoff = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
        await pause(outcome.afterMs ?? backoff, outcome.afterMs === undefined);
      }
    }
    worker = undefined;
  }

  async function attempt(batch: Item[]): Promise<Delivery> {
    try {
      return await deliver(batch, abandon.signal);
    } catch (error) {
      return { kind: "retry", cause: messageOf(error) };
    }
  }

  return {
    push(item) {
      if (isDraining) return;
      if (waiting.length >= capacity) return report(`over ${capacity} items wait; newer ones are dropped`);
      waiting.push(item);
      worker ??= work();
    },
    async drain(deadline) {
      isDraining = true;
      hurry();
      if (!deadline.aborted) await Promise.race([worker, once(deadline, "abort")]);
      abandon.abort();
      hurry();
      if (waiting.length > 0) report(`${waiting.length} items were still unsent at the end`);
    },
  };
}
