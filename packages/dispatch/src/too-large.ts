import { GitError } from "@nightloom/git";
import { RemoteError } from "@nightloom/worker";

/** Whether an error says that a change is more than the forge, a fleet's database or a reader of diffs takes. */
export function isTooLarge(error: unknown): boolean {
  if (error instanceof RemoteError) return error.isTooLarge;
  return error instanceof GitError && error.kind === "too-large";
}
