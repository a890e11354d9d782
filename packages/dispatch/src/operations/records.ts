import type { Store } from "@nightloom/store";
import type { Limits } from "../site.ts";

/** What has been recorded, and the few settings that reading and steering it need. It takes no key or token. */
export type Records = {
  store: Store;
  stateDir: string;
  limits: Limits;
  repos: readonly { name: string }[];
  /** What a printed command needs at its end to find the same settings. */
  flags?: string | undefined;
};

/** A request that does not fit the run, the issue or the settings as they are. */
export class Refused extends Error {
  readonly badInput = true;
}
