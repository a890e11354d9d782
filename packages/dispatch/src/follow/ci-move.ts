// What to do about a pull request's CI.

import type { Checks, FailedJob } from "@nightloom/forge";
import { listSome } from "@nightloom/format";
import type { Run } from "@nightloom/runs";
import { code, fenced, paragraphs } from "../text/markdown.ts";
import { followUp, type PullMove } from "./move.ts";

const LONGEST_LOG = 8000;
const MOST_LOGS = 5;
const MOST_NAMES = 8;

function listNames(names: string[]): string {
  return listSome(
    names.map((name) => code(name.slice(0, 100))),
    MOST_NAMES,
  );
}

const namesOf = (jobs: FailedJob[]): string => listNames(jobs.map(({ name }) => name));

export function afterFailedCi({ work, handled }: Pick<Run, "work" | "handled">, jobs: FailedJob[]): PullMove {
  const [rerun, failed] = [`rerun:${work.head}`, `ci:${work.head}`];
  const mendable = jobs.filter(({ unmendable }) => !unmendable);
  if (!handled.includes(rerun)) return { kind: "rerun", keys: [rerun], jobs };
  if (mendable.length === 0) {
    const cause = jobs[0]?.unmendable;
    return {
      kind: "wait",
      note: `CI did not finish ${namesOf(jobs)}, and no change to the code can mend that. ${cause}`,
    };
  }
  // A job that was run again shows its old failure until its new run has started.
  if (handled.includes(failed) || mendable.some(({ id }) => handled.includes(`job:${id}`)))
    return { kind: "wait", note: `CI has failed: ${namesOf(mendable)}.` };

  // The jobs of a matrix often fail alike.
  const alike = [...Map.groupBy(mendable, ({ log }) => log.slice(-LONGEST_LOG))];
  const logs = alike.slice(0, MOST_LOGS).map(([log, same]) => `${namesOf(same)}:\n${fenced(log)}`);
  const others = alike.slice(MOST_LOGS).flatMap(([, same]) => same);
  const request = paragraphs(
    "Your change is in a pull request, and its CI fails. Make it pass.",
    ...logs,
    others.length > 0 && `These failed too: ${namesOf(others)}.`,
  );
  return followUp("ci", "Its CI failed.", [failed], request);
}

/** What a person should know of CI that has not come to an end. */
export function ciNote(checks: Checks): string | undefined {
  if (checks.kind !== "pending") return undefined;
  if (checks.failed) return `CI has failed: ${listNames(checks.failed)}. Its other jobs have not ended.`;
  return checks.waiting && `CI waits for a person: ${listNames(checks.waiting)}.`;
}
