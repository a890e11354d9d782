import { readFileSync, statSync } from "node:fs";
import { BRANCH_IN_THE_WAY } from "./classify-failure.ts";
import { SigningError } from "./commit.ts";
import type { Mirror } from "./mirror.ts";
import { RemoteError } from "./remote.ts";

const ONLY_SSH = 'Only SSH keys can sign. Make one with "ssh-keygen -t ed25519", and name its file.';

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
  const wrongKind = signingKey && findWrongKind(signingKey);
  if (wrongKind) return `commit.signingKey ${signingKey} ${wrongKind}. ${ONLY_SSH}`;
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

/** ssh-keygen says only "invalid format" of these. */
function findWrongKind(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return "does not exist";
  if (!stats.isFile()) return "is not a file";
  const text = readFileSync(file, "latin1");
  // A binary OpenPGP file begins with the tag of a secret or a public key.
  if (/-----BEGIN PGP |^[\x94\x95\x98\x99\xc5\xc6]/.test(text)) return "is an OpenPGP key";
  return /-----BEGIN CERTIFICATE|^0\x82/.test(text) ? "is an X.509 certificate" : undefined;
}
