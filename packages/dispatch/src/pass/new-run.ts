import { randomBytes } from "node:crypto";
import { branchName } from "@nightloom/forge";
import type { NewRun, Run, RunTask } from "@nightloom/store";
import { firstSteps, thenJudged } from "../chains/sequence.ts";
import type { Repo, Site } from "../site.ts";
import { paragraphs } from "../text/markdown.ts";

/** What a run is stored with. Of `env` only the names are kept, since its values may be secret. */
export function resolvedSettings({ limits, tiers, pool }: Site, { settings }: Repo): Run["settings"] {
  const resolved = {
    ...settings,
    env: Object.keys(settings.env),
    limits,
    tiers,
    pool: pool().map(({ model }) => model),
  };
  return JSON.parse(JSON.stringify(resolved));
}

type Origin = { repo: Repo; issue: number; task: RunTask; machine: string; previous?: Run | undefined };

/** A run's first row. After an earlier run it takes over the branch and, unless told not to, the work. */
export function newRun(site: Site, { repo, issue, task, machine, previous }: Origin): NewRun {
  const suffix = randomBytes(3).toString("hex");
  const named = branchName({ number: issue, title: task.title });
  const { commentsUnread } = task.declarations;
  return {
    id: `${repo.name}-${issue || "do"}-${suffix}`,
    repo: repo.name,
    issue,
    state: "running",
    machine,
    settled: false,
    again: previous !== undefined,
    task,
    settings: resolvedSettings(site, repo),
    branch: issue > 0 ? named : named.replace("/0-", `/do-${suffix}-`),
    parents: [],
    files: [],
    todo: firstSteps(task.chain.steps),
    notes: {},
    used: { attempts: 0, failures: 0, continuations: 0, followUps: 0, breaks: 0 },
    attempts: [],
    checks: [],
    reviews: [],
    handled: [],
    warnings: commentsUnread
      ? [`Its comments could not be read, so only its body counts: ${commentsUnread}`]
      : [],
    ...(previous && inherited(previous, task)),
  };
}

function inherited(previous: Run, task: RunTask): Partial<NewRun> {
  const { branch, base, head, parents, files, pushed, handled, pullRequest, notes, retry } = previous;
  if (pullRequest?.state === "merged") return {};
  const open = pullRequest?.state === "open" && { pullRequest, handled };
  if (retry === "fresh") return { branch, ...open };
  // A plan that stood alone is what a later build of the same issue should follow.
  if (files.length === 0) return { branch, ...open, notes: { scout: notes.scout, plan: notes.plan } };
  const feedback =
    paragraphs(previous.errand, previous.feedback) ||
    (previous.shipped === head ? undefined : previous.reviews.at(-1)?.feedback);
  const kept = { branch, base, head, parents, files, pushed, notes, ...open };
  // Only the verdict is missing, so no builder is paid.
  if (previous.cause === "undecided")
    return { ...kept, todo: thenJudged(task.chain.steps, { kind: "prepare" }) };
  return { ...kept, feedback };
}
