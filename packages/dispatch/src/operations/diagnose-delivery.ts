import { type Diagnosis, messageOf } from "@nightloom/format";
import type { Base } from "@nightloom/runs";
import { RemoteError } from "@nightloom/worker";
import { findRefusal } from "../base-branch.ts";
import type { LocalMirror } from "../lease.ts";
import type { Repo } from "../site.ts";

/** Finds what would keep every run's work from reaching the repository. It pushes nothing. */
export async function diagnoseDelivery(
  { mirror, ...repo }: Pick<Repo, "forge" | "settings"> & { mirror: LocalMirror },
  base: Base,
): Promise<Diagnosis> {
  const name = "pushing";
  try {
    const refusal = await findRefusal({ repo, mirror }, { base, branch: "nightloom/trial" });
    if (refusal) return { name, status: "fail", detail: refusal };
    await mirror.tryPush(base.commit);
    return { name, status: "ok", detail: "nothing is known to refuse a nightloom/… branch" };
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error;
    return { name, status: "fail", detail: messageOf(error) };
  }
}
