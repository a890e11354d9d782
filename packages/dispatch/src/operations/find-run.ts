import { nameOf, type Run } from "@nightloom/runs";
import { type Records, Refused } from "./records.ts";

const MOST_NAMED = 20;

/** The run that `12`, `#12`, `shop#12` or a run's id names. An issue's is its latest. */
export async function findRun({ store, repos }: Records, name: string, repoOption?: string): Promise<Run> {
  const byId = await store.runs.get(name);
  if (byId) return byId;

  const [, prefix, digits] = /^(?:(.*)#)?([1-9]\d{0,14})$/.exec(name) ?? [];
  if (!digits)
    throw new Refused(
      `No run is called "${name}". Give an issue's number, or an id from "conductor status".`,
    );
  const wanted = prefix || repoOption;
  const repo = repos.find((each) => each.name.toLowerCase() === wanted?.toLowerCase())?.name;
  if (wanted && !repo)
    throw new Refused(
      `No repository is called "${wanted}"; write one of ${repos.map(({ name }) => name).join(", ")}.`,
    );

  const found = await store.runs.list({ repo, issue: Number(digits), latest: true, limit: MOST_NAMED });
  // The runs of a repository that has left the settings must not make a number ambiguous.
  const current = found.filter((run) => repos.some((each) => each.name === run.repo));
  const [run, ...others] = current.length > 0 ? current : found;
  if (!run) throw new Refused(`Issue #${digits} has no run. "conductor plan" shows what it waits for.`);
  if (others.length > 0) throw new Refused(`Say which one: ${[run, ...others].map(nameOf).join(", ")}.`);
  return run;
}
