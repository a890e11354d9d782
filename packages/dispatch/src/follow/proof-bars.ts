// What a run's own evidence must show before it merges by itself.
import { latestChecks, proofOfHead, type Run } from "@nightloom/runs";
import { provesChanges } from "../text/evidence.ts";

/** Why the proof stands in the way, if it does. A chain without the prove step needs none. */
export function whyUnproven(run: Run): string | undefined {
  const proof = proofOfHead(run.work);
  if (!provesChanges(run)) return undefined;
  if (!proof) return "its last commit has no proof";
  return proof.result === "unproven" ? "it is unproven" : undefined;
}

/** Whether a check fails on the head. Only a proof makes up for one that fails as it does on the base. */
export function failsOwnChecks(run: Run): boolean {
  const { checks, head } = run.work;
  const isProven = provesChanges(run) && whyUnproven(run) === undefined;
  return latestChecks(checks, head).some(({ passed, oldFailures }) => !passed && !(oldFailures && isProven));
}
