import type { Lease } from "./lease.ts";
import type { Conductor, Repo } from "./site.ts";

/** A conductor at work on one repository, with the right to write. */
export type RepoContext = Conductor & { lease: Lease; repo: Repo };
