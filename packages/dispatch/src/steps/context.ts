import type { Store } from "@nightloom/store";
import type { StepJournal } from "../journal.ts";
import type { Lease, LocalMirror } from "../lease.ts";
import type { RunModels } from "../models/run-models.ts";
import type { Limits, Repo } from "../site.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** All that a step may ask for. */
export type StepContext = {
  /** The run as it is now, and the way to put a fact on its record. */
  journal: StepJournal;
  repo: Repo;
  limits: Limits;
  mirror: LocalMirror;
  workspace: Workspace;
  models: RunModels;
  lease: Pick<Lease, "write" | "push">;
  /** A step reads other runs, and writes to none. */
  store: Omit<Store, "runs"> & { runs: Pick<Store["runs"], "active" | "get" | "latest" | "epochs"> };
  secrets: string[];
  /** Aborts when the run is lost or the conductor stops. */
  signal: AbortSignal;
};

/** The parts of the context that a function uses. */
export type Uses<Part extends keyof StepContext> = Pick<StepContext, Part>;
