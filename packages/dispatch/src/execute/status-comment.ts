import { ForgeError } from "@nightloom/forge";
import { issueOf, jobOf, type Run, type RunView } from "@nightloom/runs";
import type { RepoContext } from "../repo-context.ts";
import { statusComment } from "../text/status.ts";

/** Puts a view of a run into the one comment that the conductor keeps on its issue. */
export async function writeStatusComment(
  { site, lease, repo }: RepoContext,
  run: Run,
  shown: RunView,
): Promise<void> {
  const issue = issueOf(run);
  if (issue === undefined) return;
  const text = statusComment(run, shown, await site.store.spend.ofRun(run.id));
  await lease.write(repo.tracker.forge, (forge) => forge.upsertComment(issue, "status", text));
}

/**
 * For a view that has changed while the status has not. The labels are left alone, since a person may just have
 * changed them. A forge that refuses the comment holds nothing up.
 */
export async function updateStatusComment(context: RepoContext, run: Run, shown: RunView): Promise<void> {
  const issue = issueOf(run);
  if (issue === undefined || !(await context.repo.tracker.forge.getIssue(issue))) return;
  await writeStatusComment(context, run, shown).catch((error: unknown) => {
    if (!(error instanceof ForgeError) || error.kind === "unavailable") throw error;
    const text = `Its status comment is out of date: ${error.message}`;
    context.output.report({ ...jobOf(run), level: "warning", text });
  });
}
