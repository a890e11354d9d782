import type { Viewpoint } from "@nightloom/runs";
import { askLock, type Controls, type LockHolder, type Member } from "@nightloom/store";
import type { Records } from "./records.ts";

/** The lock that keeps a state folder to one conductor. */
export const CONDUCTOR_LOCK = "conductor";

/** The id of a conductor that works alone. A restarted one may have the same process id, but not the same start. */
export function soloId({ pid, since }: LockHolder): string {
  return `${pid}@${since}`;
}

/** Who is conducting at one moment. */
export type Liveness = {
  /** Whether any conductor is running. */
  running: boolean;
  /** The live conductors of a fleet; none on SQLite. */
  fleet: Member[];
  lastPass: Controls["lastPass"];
  /** For `view`. */
  viewpoint: Viewpoint;
};

/** Asks the state folder's lock, or a fleet's roster. It changes nothing. */
export async function readLiveness({ store, stateDir, repos, flags }: Records): Promise<Liveness> {
  const lastPass = await store.controls.get("lastPass");
  const names = repos.map(({ name }) => name);
  const from = (ids: string[]): Viewpoint => ({ alive: new Set(ids), repos: names, lastPass, flags });
  if (store.dialect === "postgres") {
    const fleet = await store.roster.live();
    return { running: fleet.length > 0, fleet, lastPass, viewpoint: from(fleet.map(({ id }) => id)) };
  }
  const lock = await askLock(stateDir, CONDUCTOR_LOCK);
  const holder = lock.kind === "held" ? lock.holder : undefined;
  return {
    running: lock.kind === "held",
    fleet: [],
    lastPass,
    viewpoint: from(holder ? [soloId(holder)] : []),
  };
}
