import { hostname } from "node:os";
import type { Config } from "@nightloom/config";
import { askLock, type Member, type Run, type Store } from "@nightloom/store";

/** The lock that keeps a state folder to one conductor. */
export const CONDUCTOR_LOCK = "conductor";

/** What a conductor on this state folder is called. */
export function identityOf({ stateDir }: Pick<Config, "stateDir">): { machine: string; place: string } {
  const machine = process.env.NIGHTLOOM_MACHINE?.trim() || hostname();
  return { machine, place: `${machine}:${stateDir}` };
}

/** Who is conducting at one moment. */
export type Liveness = {
  /** Whether any conductor is running. */
  running: boolean;
  /** The live conductors of a fleet; none on SQLite. */
  fleet: Member[];
  /** Whether a run that is marked running has a live conductor, or is about to be taken by one. */
  isAt(run: Run): boolean;
};

/** Asks the state folder's lock, or a fleet's roster. It changes nothing. */
export async function readLiveness(
  { stateDir, database }: Pick<Config, "stateDir" | "database">,
  store: Store,
): Promise<Liveness> {
  if (!database) {
    const running = (await askLock(stateDir, CONDUCTOR_LOCK)).kind === "held";
    return { running, fleet: [], isAt: () => running };
  }
  const fleet = await store.roster.live();
  const running = fleet.length > 0;
  return {
    running,
    fleet,
    isAt: ({ place, machine }) => (machine ? fleet.some((member) => member.place === place) : running),
  };
}
