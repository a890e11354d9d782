import { type Outlook, outlook } from "@nightloom/admission";
import {
  type HoldRecord,
  isAtWork,
  type JobName,
  nameOf,
  placeAbove,
  type Run,
  type StackPlace,
  transition,
  view,
} from "@nightloom/runs";
import { catchForgeError } from "../catch-forge-error.ts";
import type { Problem } from "../cluster/cluster.ts";
import { type Approach, approachOf } from "../pass/assess.ts";
import { decide, readPassInput } from "../pass/decide.ts";
import { type ObservedRun, observe } from "../pass/observe.ts";
import type { QueueEntry } from "../pass/queue-entries.ts";
import { reconcile } from "../pass/reconcile.ts";
import type { Site } from "../site.ts";
import { readLiveness } from "./liveness.ts";

/** What a pass would do now. */
type Plan = {
  admitted: (JobName & {
    title: string;
    resumes: boolean;
    stack: StackPlace | undefined;
    approach: Approach | undefined;
  })[];
  held: (HoldRecord & { approach: Approach | undefined })[];
  outlook: Outlook<JobName>;
  problems: Problem[];
};

const NIGHT_MINUTES = 8 * 60;
const USUAL_RUN_MINUTES = 20;

async function approachFor(entry: QueueEntry | undefined): Promise<Approach | undefined> {
  const task = (await entry?.readWhole?.()) ?? entry?.task;
  return task && entry?.modelPlan && approachOf(task, entry.modelPlan);
}

/** Decides as a pass does, and changes nothing. */
export async function planPass(site: Site): Promise<Plan> {
  const { fleet, viewpoint } = await readLiveness(site);
  const seen = await observe(site);
  const rules = { limits: site.limits, now: seen.now };
  function upToDate({ run, facts }: ObservedRun): Run {
    const event = facts && reconcile(run, facts);
    const next = event ? transition(run, event, rules) : run;
    // A pass settles a run before it decides on its retry.
    return next.retry ? transition(next, { kind: "settled" }, rules) : next;
  }
  const runs = seen.runs.map((observed) => ({ ...observed, run: upToDate(observed) }));
  const working = runs.filter(({ run }) => isAtWork(view(run, viewpoint)));
  const workload = {
    atWork: new Set(working.map(({ run }) => run.id)),
    fleetWorkers: fleet.length > 0 ? fleet.reduce((sum, { workers }) => sum + workers, 0) : undefined,
  };
  const input = await readPassInput(site, { ...seen, runs }, workload);
  const { admitted, held } = decide(input);

  const problems = [...seen.problems, ...input.problems];
  // The first thing that a run asks, so that a repository with no commits or no such base is named here too.
  for (const { name, forge } of new Set(admitted.map((entry) => entry.of))) {
    await catchForgeError(forge.defaultBranch(), ({ message }) =>
      problems.push({ message: `${name}: its runs would stop at once: ${message}` }),
    );
  }

  const entries = new Map(input.pass.queued.map((entry) => [nameOf(entry), entry]));
  const approaches = new Map<string, Approach | undefined>();
  for (const job of [...admitted, ...held])
    approaches.set(nameOf(job), await approachFor(entries.get(nameOf(job))));
  const night = {
    minutes: NIGHT_MINUTES,
    runMinutes: Math.min(USUAL_RUN_MINUTES, site.limits.runMinutes),
    autoMerge: site.repos.filter(({ settings }) => settings.merge === "auto").map(({ name }) => name),
  };
  return {
    admitted: admitted.map((entry) => {
      const { repo, issue, title, resumes = false } = entry;
      const on = resumes ? entry.previous?.stack : entry.stack;
      const stack = on && placeAbove(on);
      return { repo, issue, title, resumes, stack, approach: approaches.get(nameOf(entry)) };
    }),
    held: held.map((hold) => ({ ...hold, approach: approaches.get(nameOf(hold)) })),
    outlook: outlook(input.pass, night),
    problems,
  };
}
