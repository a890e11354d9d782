import { issueOf, type Run, type Seen } from "@nightloom/runs";
import { retryIssue } from "../actions/retry.ts";
import { retryTask } from "../make-run.ts";
import type { Site } from "../site.ts";
import { findRun } from "./find-run.ts";
import { Refused } from "./records.ts";
import { act, amend } from "./steer.ts";

/** A retry by a caller that has the forge's token, and so need not wait for a conductor. Gives the run to watch. */
export async function retryNow(site: Site, id: string, from: "kept" | "fresh", seen: Seen): Promise<Run> {
  const record = await act(site, id, { kind: "retry", from }, seen);
  const run = await findRun(site, id);
  const repo = site.repos.find(({ name }) => name === run.repo);
  if (!repo || run.replaced) return run;
  const issue = issueOf(run);
  if (issue === undefined) return (await retryTask(site, repo, run)) ?? run;

  const { outcome } = await retryIssue(site, repo, issue);
  await amend(site, id, () => [{ kind: "acted", record: { ...record, outcome } }]);
  if (outcome.state === "refused") throw new Refused(outcome.detail);
  return run;
}
