import { BRANCH_IN_THE_WAY } from "./classify-failure.ts";
import { SigningError } from "./commit.ts";
import type { Mirror } from "./mirror.ts";
import { RemoteError } from "./remote.ts";

/**
 * Says why no run on this base could be delivered, where git can tell beforehand. Fetch first.
 * Throws a `RemoteError` for an outage.
 */
export async function findObstacle(
  mirror: Pick<Mirror, "resolve" | "commit" | "fetchLargeFiles">,
  { base, signingKey }: { base: string; signingKey?: string | undefined },
): Promise<string | undefined> {
  if (await mirror.resolve("refs/heads/nightloom")) {
    return BRANCH_IN_THE_WAY;
  }
  try {
    if (signingKey) await mirror.commit({ treeOf: base, parents: [], message: "Trial", signingKey, at: 0 });
    await mirror.fetchLargeFiles({ commit: base, base });
    return undefined;
  } catch (error) {
    const lasts = error instanceof SigningError || (error instanceof RemoteError && error.kind === "refused");
    if (lasts) return error.message;
    throw error;
  }
}
