// One pass: look, bring the rows up to date, decide, and start what was admitted.
import type { HoldRecord, Run } from "@nightloom/store";
import { followPullRequests } from "../follow/follow-pull-requests.ts";
import { enter } from "../run/advance.ts";
import { settle } from "../run/settle.ts";
import type { Hand } from "../run/sit.ts";
import type { Repo, Workplace } from "../site.ts";
import { describeState } from "../text/status.ts";
import type { Candidate } from "./candidates.ts";
import { decide } from "./decide.ts";
import { newRun, resolvedSettings } from "./new-run.ts";
import { keyOf } from "./sort-queue.ts";
import { type Survey, type Surveyed, survey } from "./survey.ts";

/** The runs that this conductor is at. */
export type Crew = {
  hands: ReadonlyMap<string, Hand>;
  start(repo: Repo, run: Run): void;
  admits(candidate: Candidate): boolean;
};

export type PassResult = {
  held: HoldRecord[];
  problems: Survey["problems"];
  /** It changed a run, so another pass may find more to do. */
  changed: boolean;
  /** When a pull request that only waits for CI to appear can move. */
  mergeDue?: number | undefined;
  now: number;
};

export async function runPass(site: Workplace, crew: Crew): Promise<PassResult> {
  // A run that ends during this pass is left to the next, which its end starts.
  const hands = new Map(crew.hands);
  const seen = await survey(site);
  const { now, problems } = seen;
  const versions = new Map(seen.active.map(({ run }) => [run.id, run.version]));
  // What fails for one run or repository is tried again on the next pass, and stops no other.
  const noteFailure =
    (what: string) =>
    (error: unknown): undefined => {
      problems.push({ message: `${what}: ${error instanceof Error ? error.message : error}` });
    };

  for (const entry of seen.active)
    await catchUp(site, entry, hands.get(entry.run.id)).catch(noteFailure(keyOf(entry.run)));

  const paused = await site.store.controls.get("paused");
  let mergeDue: number | undefined;
  for (const repo of site.repos.filter(({ name }) => !paused.all && !paused.repos.includes(name))) {
    const due = await followPullRequests(site, repo, seen).catch(noteFailure(repo.name));
    if (due) mergeDue = Math.min(mergeDue ?? due, due);
  }

  const decision = await decide(site, seen, (run) => hands.has(run.id));
  for (const candidate of decision.admitted.filter(crew.admits)) {
    const run = await claim(site, candidate);
    if (run) crew.start(candidate.of, run);
  }
  const held = decision.held.filter(({ reason }) => reason !== "already-running");
  await site.store.controls.update("lastPass", () => ({
    at: now,
    holds: held,
    problems: problems.map(({ message }) => message),
  }));
  const changed = seen.active.some(({ run }) => run.version !== versions.get(run.id));
  return { held, problems, changed, now, mergeDue };
}

/** Stores what the survey found, and settles a run that nobody is at. */
async function catchUp(site: Workplace, entry: Surveyed, hand: Hand | undefined): Promise<void> {
  const { run, repo, change } = entry;
  const saved = change && (await site.store.runs.save(run, change));
  if (saved) {
    entry.run = saved;
    hand?.stop();
    if (saved.state !== "parked")
      site.report({ repo: run.repo, issue: run.issue, level: "step", text: describeState(saved) });
  }
  if (hand) entry.run = { ...entry.run, touched: await hand.probe() };
  else if (!entry.run.settled && entry.run.state !== "running")
    entry.run = await settle(site, repo, entry.run);
}

/** Gives nothing when someone else has changed the issue's run since the survey. */
async function claim(
  site: Workplace,
  { of: repo, issue, task, previous, resumes }: Candidate,
): Promise<Run | undefined> {
  const { store, machine } = site;
  if (resumes && previous)
    return store.runs.save(previous, {
      ...enter("running"),
      machine,
      settings: resolvedSettings(site, repo),
    });
  return task && store.runs.create(newRun(site, { repo, issue, task, machine, previous }), previous);
}
