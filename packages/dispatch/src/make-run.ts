import { randomBytes } from "node:crypto";
import { branchName } from "@nightloom/forge";
import { issueOf, type NewRun, newRun, type Run, type RunOrigin } from "@nightloom/runs";
import type { Repo, Site } from "./site.ts";

type Settled = Pick<Site, "limits" | "models">;

/** What a run is stored with. Of `env` only the names are kept, since its values may be secret. */
export function resolvedSettings({ limits, models }: Settled, { settings }: Repo): NewRun["settings"] {
  const resolved = {
    ...settings,
    env: Object.keys(settings.env),
    limits,
    tiers: models.tiers,
    pool: models.pool().map(({ model }) => model),
  };
  return JSON.parse(JSON.stringify(resolved));
}

/** A run's first row, with a new id and a branch named after its task. */
export function makeRun(
  site: Settled,
  repo: Repo,
  origin: Pick<RunOrigin, "subject" | "task" | "previous" | "stack">,
): NewRun {
  const suffix = randomBytes(3).toString("hex");
  const issue = issueOf(origin);
  return newRun({
    ...origin,
    id: `${repo.name}-${issue ?? "do"}-${suffix}`,
    repo: repo.name,
    settings: resolvedSettings(site, repo),
    branch: branchName({ number: issue ?? `do-${suffix}`, title: origin.task.title }),
  });
}

/** Makes a task's new run, which is the record that the retry is done. Gives nothing if another process was first. */
export function retryTask(site: Site, repo: Repo, previous: Run): Promise<Run | undefined> {
  const { subject, task } = previous;
  return site.store.runs.create(makeRun(site, repo, { subject, task, previous }), previous);
}
