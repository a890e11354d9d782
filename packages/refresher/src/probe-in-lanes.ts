import type { ScanResult } from "@nightloom/pool-core";

/** The longest that a probe waits for resets. A longer wait counts as its failure. */
const MOST_WAIT_MS = 10_000;

/** After this much waiting at one provider, the scan leaves its remaining newcomers for next time. */
const PATIENCE_MS = 30_000;

const UNSTATED_WAIT_MS = 1000;
const MOST_TRIES = 3;

/** The time, and a way to let it pass. */
export type Clock = { now(): number; sleep(milliseconds: number): Promise<void> };

type Options<T> = {
  lanes: number;
  clock: Clock;
  /** Undefined: the probe was not sent. */
  probe(target: T): Promise<ScanResult | undefined>;
  onResult(result: ScanResult): void;
};

/** Probes one provider's models a few at a time. When it asks for a pause, all lanes pause and one closes. */
export async function probeInLanes<T extends { member: boolean }>(
  targets: readonly T[],
  { lanes, clock, probe, onResult }: Options<T>,
): Promise<{ outOfPatience: boolean }> {
  const queue = [...targets];
  let open = lanes;
  let resumeAt = 0;
  let paused = 0;

  const probePatiently = async (target: T): Promise<ScanResult | undefined> => {
    let waited = 0;
    for (let tries = 1; ; tries++) {
      while (resumeAt > clock.now()) await clock.sleep(resumeAt - clock.now());
      const result = await probe(target);
      const wait = result && pauseAskedFor(result);
      if (wait === undefined || waited + wait > MOST_WAIT_MS || tries === MOST_TRIES) return result;
      waited += wait;
      if (resumeAt <= clock.now()) open = Math.max(1, open - 1);
      paused += Math.max(0, clock.now() + wait - Math.max(resumeAt, clock.now()));
      resumeAt = Math.max(resumeAt, clock.now() + wait);
    }
  };

  const runLane = async (lane: number): Promise<void> => {
    while (lane < open) {
      const target = queue.shift();
      if (!target) return;
      const result = (target.member || paused < PATIENCE_MS) && (await probePatiently(target));
      if (result) onResult(result);
    }
  };
  await Promise.all(Array.from({ length: lanes }, (_, lane) => runLane(lane)));
  return { outOfPatience: paused >= PATIENCE_MS };
}

function pauseAskedFor({ outcome }: ScanResult): number | undefined {
  if (outcome.kind === "answered") return undefined;
  const { kind, retryAfterMs } = outcome.failure;
  if (kind === "rate-limit") return retryAfterMs ?? UNSTATED_WAIT_MS;
  return kind === "overloaded" || kind === "server" ? (retryAfterMs ?? undefined) : undefined;
}
