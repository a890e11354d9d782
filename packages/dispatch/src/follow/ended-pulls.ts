// A run can be over while its pull request is open. Merging that must not bring back what the base has dropped.
import type { PullRequest } from "@nightloom/forge";
import { issueOf, type Run } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import type { Lease, LocalMirror } from "../lease.ts";
import { retryTask } from "../make-run.ts";
import type { Repo, Site } from "../site.ts";

type Parts = { site: Site; lease: Lease; repo: Repo; mirror: LocalMirror };

const HOLDS_DROPPED =
  "Do not merge its pull request: it holds commits that a force push took off the base. Retry or close it.";

/** Has a new run move a draft off a rewritten base. Any other run would need its builder, so a person is told. */
export async function guardEndedPull(parts: Parts, run: Run, pull: PullRequest): Promise<Run> {
  const { site, lease, repo, mirror } = parts;
  const { base, branch } = run.work;
  const head = await mirror.resolve(`refs/heads/${branch}`);
  if (!head || !base) return run;
  const fork = await mirror.findFork({ head, base: { ...base, ref: pull.base } });
  if (fork?.base !== "rewritten") return run;

  const apply = eventApplier(site, lease);
  if (run.status.kind !== "given-up")
    return (await apply(run, { kind: "merge-noted", note: HOLDS_DROPPED })) ?? run;
  // Admission makes an issue's new run.
  if (issueOf(run) !== undefined) return (await apply(run, { kind: "retry-asked", from: "moved" })) ?? run;
  await retryTask(site, repo, { ...run, retry: "moved" });
  return (await site.store.runs.get(run.id)) ?? run;
}
