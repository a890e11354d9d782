// Faults of the machine that make good work look like bad work.
import { randomBytes } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freeDisk } from "@nightloom/worker";

const TICK_MS = 1000;
/** Longer than a busy machine keeps a process waiting. */
const SHORTEST_SLEEP_MS = 15_000;
/** A program that has filled a disk often removes its last file before it fails. */
const NEARLY_FULL = 100e6;
const PROBE_BYTES = 2 ** 19;

/** Notices that this process has stood still. A clock that is set ahead looks the same, and is treated so. */
export class SleepWatch {
  #last = Date.now();
  #slept = false;
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();

  /** Whether it has slept since this was last asked. */
  take(): boolean {
    this.#tick();
    const slept = this.#slept;
    this.#slept = false;
    return slept;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #tick(): void {
    const now = Date.now();
    this.#slept ||= now - this.#last > SHORTEST_SLEEP_MS;
    this.#last = now;
  }
}

/** `low`: so little is free that admission holds every run. `full`: a write fails, as it also does over a quota. */
export async function diskFault(folder: string, neededBytes: number): Promise<"low" | "full" | undefined> {
  if ((await freeDisk(folder)) < Math.min(neededBytes, NEARLY_FULL)) return "low";
  const probe = join(folder, `probe-${randomBytes(4).toString("hex")}`);
  try {
    await writeFile(probe, randomBytes(PROBE_BYTES));
    return undefined;
  } catch (error) {
    if (["ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException).code ?? "")) return "full";
    throw error;
  } finally {
    await rm(probe, { force: true });
  }
}
