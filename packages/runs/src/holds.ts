import type { Holder } from "@nightloom/admission";
import type { JobName } from "./subject.ts";

/** A queued issue or a task that the last pass did not start. `since` is when it was first held for this reason. */
export type HoldRecord = JobName & {
  title: string;
  reason: string;
  detail: string;
  holder: Holder<JobName>;
  until?: number | undefined;
  since: number;
};

/** By id, each run whose issue or task a pass held: its version then, and which hold its status comment tells of. */
export type HeldRuns = Record<string, { version: number; told?: string | undefined }>;

/** Whether only a person can lift a hold. A pause is that person's own wish. */
export function holdNeedsPerson({ holder, reason, until }: HoldRecord): boolean {
  if (reason === "no-model") return until === undefined;
  return holder.kind === "person" && reason !== "paused";
}
