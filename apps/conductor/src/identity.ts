import { hostname } from "node:os";
import type { Config } from "@nightloom/config";

/** What a conductor on this state folder is called. Only in a fleet does it have a place. */
export function identityOf({ stateDir, database }: Config): { name: string; place: string | undefined } {
  const name = process.env.NIGHTLOOM_MACHINE?.trim() || hostname();
  return { name, place: database && `${name}:${stateDir}` };
}
