// Holds a night that is over to everything that is promised of a crash.
import { globSync } from "node:fs";
import { issueOf, type Run } from "@nightloom/runs";
import { git } from "../git.ts";
import type { CrashNight } from "./crash-night.ts";
import type { Life } from "./life.ts";
import { COSTS, fileOf, type IssueKind } from "./scenario.ts";

/** Each promise, and what it is that breaks it. An empty list is a clean night. */
export async function brokenPromises(night: CrashNight): Promise<string[]> {
  const { runs, spend } = await night.read();
  const broken: string[] = [];
  for (const [at, kind] of night.issues.entries()) {
    const own = runs.filter((run) => issueOf(run) === at + 1);
    const [run] = own;
    const found =
      run?.pullRequest?.state === "merged" && own.length === 1
        ? await ofIssue(night, { run, issue: at + 1 }, kind)
        : [`lost, held or done twice: ${own.map(({ status }) => JSON.stringify(status)).join(", ")}`];
    broken.push(...found.map((text) => `#${at + 1} ${text}`));
  }

  const sum = (key: "cost" | "estimated" | "calls") => spend.reduce((all, model) => all + model[key], 0);
  const { billed } = night.provider;
  const bill = (billed.input + 5 * billed.output) / 1e6;
  const saved = night.lives
    .flatMap(({ points }) => points)
    .filter(({ moment, text }) => moment === "after review" && text.includes("/reply-"));
  return broken.concat(
    ...[
      night.orphans > 0 && `an agent or a check outlived its conductor ${night.orphans} times`,
      sum("calls") < night.answered && `spend forgotten: ${sum("calls")} of ${night.answered} calls`,
      sum("cost") < bill - 1e-9 && `spend forgotten: $${sum("cost")} of $${bill}`,
      sum("cost") - sum("estimated") > bill + 1e-9 && "spend counted twice",
      new Set(saved.map(({ text }) => text)).size < saved.length && "a reviewer's reply was paid for again",
      globSync("runs/*/{copy,base}", { cwd: night.stateDir }).length > 0 && "a working copy is left",
      night.lives.some(({ stderr }) => /^\s+at .*:\d+/m.test(stderr)) && "a conductor printed a stack trace",
      night.lives.some(({ signal }) => signal === "SIGABRT") && "a conductor hung",
    ].map((text) => text || []),
  );
}

async function ofIssue(
  night: CrashNight,
  { run, issue }: { run: Run; issue: number },
  kind: IssueKind,
): Promise<string[]> {
  const { reviews } = run.work;
  const { pulls, comments, labels } = await night.onForge(issue);
  const [repository, base] = await night.base();
  const count = (text: string, line: string) => text.split("\n").filter((each) => each === line).length;
  const kept = count(git(repository, "show", `${base}:${fileOf(issue)}`), "started");
  const started = count(night.readShared("starts"), String(issue));
  const turns = night.lives.reduce((all, life) => all + finishedTurns(life, issue), 0);
  // A follow-up starts the counts afresh, so they prove nothing. One continuation would have failed the run.
  const attempts = run.attempts.filter(({ solved }) => solved === false).length;
  const due = COSTS[kind];
  return [
    pulls !== 1 && `has ${pulls} pull requests`,
    comments !== 1 && `has ${comments} comments`,
    labels.includes("agent:") && "keeps a label of the conductor's",
    kept < started && `lost work: ${kept} of ${started} lines are merged`,
    git(repository, "ls-tree", "--name-only", base).includes("litter") && "merged a check's litter",
    turns > due.turns && `paid for ${turns} finished turns of its agent, not ${due.turns}`,
    reviews.length !== due.reviews && `paid for ${reviews.length} reviews, not ${due.reviews}`,
    attempts !== due.attempts && `used ${attempts} attempts, not ${due.attempts}`,
    run.attempts.some(({ cost }) => cost === 0) && "has an attempt whose cost is forgotten",
  ].filter((text) => typeof text === "string");
}

/** A turn is finished once the conductor that saw its agent succeed goes on to take its work. */
function finishedTurns({ points }: Life, issue: number): number {
  const moments = points
    .filter((point) => point.issue === issue && !/ exit [1-9]\d*$/.test(point.text))
    .map(({ moment }) => moment);
  return moments.join().match(/after agent(,\w+ other)*,before capture/g)?.length ?? 0;
}
