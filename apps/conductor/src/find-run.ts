import { UsageError } from "@nightloom/cli";
import type { Run } from "@nightloom/store";
import type { Records } from "./open-records.ts";
import { chooseRepo } from "./open-site.ts";

/** The run that `12`, `#12`, `shop#12` or a run's id names. An issue's is its latest. */
export async function findRun(
  { config, store }: Records,
  name: string,
  repoOption: string | undefined,
): Promise<Run> {
  const byId = await store.runs.get(name);
  if (byId) return byId;

  const [, prefix, digits] = /^(?:(.*)#)?([1-9]\d{0,14})$/.exec(name) ?? [];
  if (!digits)
    throw new UsageError(
      `No run is called "${name}". Give an issue's number, or an id from "conductor status".`,
    );
  const named = prefix || repoOption;
  const repo = named ? chooseRepo({ config, repos: config.repos }, named).name : undefined;
  const [run, ...others] = await store.runs.list({
    repo,
    issue: Number(digits),
    latest: true,
    limit: 20,
  });
  if (!run) throw new UsageError(`Issue #${digits} has no run. "conductor plan" shows what it waits for.`);
  if (others.length > 0)
    throw new UsageError(
      `Say which one: ${[run, ...others].map((each) => `${each.repo}#${digits}`).join(", ")}.`,
    );
  return run;
}
