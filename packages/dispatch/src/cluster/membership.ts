// One conductor's standing in the fleet: its entry on the roster, its free workers and its retirement.
import { randomUUID } from "node:crypto";
import { type Member, type Queue, StoreError } from "@nightloom/store";
import { freeDisk } from "@nightloom/worker";
import type { Conductor } from "../site.ts";

export const BEAT_MS = 2000;
/** After this silence, the conductor that made the last pass is not waited for. */
const QUIET_MS = 2.5 * BEAT_MS;

export class Membership {
  readonly id = randomUUID();
  retiring = false;
  /** Why it must retire, when that was not asked for. */
  fault: StoreError | undefined;
  /**
   * Whether to look for a pass. Any conductor may, and the queue gives it to one; but the one that made the
   * last has the forge's replies cached, so the others hold back while it is there.
   */
  seeksPasses = true;
  #hasDisk = true;
  #hadTwin = false;
  #lastBeat = Number.NEGATIVE_INFINITY;
  #steadySince = 0;
  readonly #site: Conductor["site"];
  readonly #machine: Conductor["machine"];
  readonly #report: Conductor["output"]["report"];
  readonly #queue: Queue;
  readonly #busy: () => number;

  constructor({ site, machine, output }: Conductor, queue: Queue, busy: () => number) {
    this.#site = site;
    this.#machine = machine;
    this.#report = output.report;
    this.#queue = queue;
    this.#busy = busy;
  }

  /** How many runs it can have at once just now. */
  get workers(): number {
    return this.#hasDisk && !this.retiring ? this.#site.limits.workers : this.#busy();
  }

  async join(): Promise<void> {
    await this.#checkDisk();
    await this.#site.store.roster.join(this.#entry());
    await this.beat();
  }

  async retire(): Promise<void> {
    this.retiring = true;
    this.seeksPasses = false;
    await this.#site.store.roster.retire(this.id);
  }

  leave(): Promise<void> {
    return this.#site.store.roster.leave(this.id);
  }

  /** Renews this conductor's entry, and learns what the fleet wants of it. */
  async beat(): Promise<void> {
    const { store } = this.#site;

    await this.#checkDisk();
    await store.roster.report(this.#entry());
    const [members, last] = await Promise.all([
      store.roster.live(),
      store.controls.get("fleetPass"),
      this.#checkSchema(),
    ]);

    if (!this.retiring && (this.fault || members.some(({ id, retiring }) => id === this.id && retiring))) {
      this.#report({ level: "step", text: "Retiring: it finishes the runs that it has, and takes no more." });
      await this.retire();
    }
    this.#warnOfTwin(members);
    const passer = members.find(
      ({ id, retiring, silentMs }) => id === last?.by && !retiring && silentMs < QUIET_MS,
    );
    this.seeksPasses = !this.retiring && (passer?.id ?? this.id) === this.id;
    if (this.#isSteady() && this.seeksPasses) await this.#queue.reclaim();
  }

  /** A state folder has one conductor, so a second at this place is on another machine of the same name. */
  #warnOfTwin(members: Member[]): void {
    const { name: machine, place } = this.#machine;
    const hasTwin = members.some((other) => other.place === place && other.id !== this.id);
    if (hasTwin && !this.#hadTwin)
      this.#report({
        level: "warning",
        text: `Another machine is also called ${machine}, so "status" and "retire" take the two for one. Give each its own name in NIGHTLOOM_MACHINE.`,
      });
    this.#hadTwin ||= hasTwin;
  }

  /** After the database was away every heartbeat is late, and the others need a moment to renew theirs. */
  #isSteady(): boolean {
    const now = performance.now();
    if (now - this.#lastBeat > QUIET_MS) this.#steadySince = now;
    this.#lastBeat = now;
    return now - this.#steadySince > 1.5 * BEAT_MS;
  }

  async #checkSchema(): Promise<void> {
    await this.#queue.checkSchema().catch((error: unknown) => {
      if (!(error instanceof StoreError && error.fault === "schema")) throw error;
      this.fault = error;
    });
  }

  async #checkDisk(): Promise<void> {
    const { stateDir, limits } = this.#site;
    const hasDisk = (await freeDisk(stateDir)) >= limits.freeDiskGb * 1e9;
    if (this.#hasDisk && !hasDisk)
      this.#report({
        level: "warning",
        text: `This machine takes no runs while it has less than ${limits.freeDiskGb} GB of disk free (limits.freeDiskGb).`,
      });
    this.#hasDisk = hasDisk;
  }

  #entry() {
    const { name: machine, place = machine } = this.#machine;
    return {
      id: this.id,
      machine,
      place,
      pid: process.pid,
      workers: this.workers,
      lastsMs: this.#site.limits.takeoverSeconds * 1000,
    };
  }
}
