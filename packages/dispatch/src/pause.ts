import { setTimeout as sleep } from "node:timers/promises";

/** Waits that long, or until the signal. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<unknown> {
  // Its only rejection is the signal, which ends the pause as it should.
  return sleep(milliseconds, undefined, { signal }).catch(() => undefined);
}
