import { type Candidate, rankCandidates } from "@nightloom/proof";
import { type BuiltCandidate, type CheckRecord, type Commit, commitsOf } from "@nightloom/runs";
import { proveCommit, runTestsOf } from "@nightloom/worker";
import { testsOf } from "../check-commands.ts";
import { candidateLines } from "../text/evidence.ts";
import { type CheckContext, runCheck } from "./check.ts";
import { proofRequest } from "./prove.ts";

type Entry = Candidate & { commit: Commit; checks: CheckRecord[] };

/** Checks each candidate, runs it against the others' tests, and puts the best on record as the run's head. */
export async function compareCandidates(
  context: CheckContext,
  built: BuiltCandidate[],
): Promise<BuiltCandidate | undefined> {
  const { journal, mirror, workspace } = context;
  const entries: Entry[] = [];
  for (const { number, commit } of built) {
    if (!commit) continue;
    if (await mirror.resolve(commit.head)) entries.push(await judgeAlone(context, number, commit));
    else await journal.warn(`Candidate ${number} was built on another machine, and is left out.`);
  }
  const passing = entries.filter(({ passesChecks }) => passesChecks);
  for (const entry of passing.length > 1 ? passing : []) {
    const others = passing.filter((other) => other !== entry);
    await workspace.moveCopyTo(entry.commit.head);
    const { copy } = await workspace.readyCopy();
    const request = proofRequest(context, copy, entry.commit.head, entry.checks);
    const results = await runTestsOf(
      request,
      others.map(({ commit }) => commit.head),
    );
    for (const [index, { number }] of others.entries()) {
      const result = results[index];
      if (result) entry.underTestsOf[number] = result;
    }
  }

  const ranked = rankCandidates(entries);
  const [best] = ranked;
  const head = best?.commit.head ?? commitsOf(journal.run).head;
  await workspace.moveCopyTo(head);
  await mirror.keep(workspace.places.ref, head);
  const results = ranked.map(({ number, passesChecks, proof, underTestsOf }) => ({
    number,
    passesChecks,
    proof: proof?.result,
    underTestsOf,
  }));
  // A check that failed is left to its step, which sends the work back.
  const checks = best?.checks.filter(({ passed, oldFailures }) => passed || oldFailures) ?? [];
  await journal.record({ kind: "candidates-compared", results, checks });
  for (const line of candidateLines(journal.run.work, String)) journal.say(line);
  return built.find(({ number }) => number === best?.number);
}

async function judgeAlone(context: CheckContext, number: number, commit: Commit): Promise<Entry> {
  const { journal, repo, mirror, workspace } = context;
  const { head, base } = commit;
  const changes = await mirror.changes(base.commit, head);
  const changedLines = changes.reduce((sum, { added, removed }) => sum + added + removed, 0);
  const entry: Entry = {
    number,
    commit,
    changedLines,
    checks: [],
    passesChecks: false,
    proof: undefined,
    underTestsOf: {},
  };

  journal.say(`checks candidate ${number}`);
  await workspace.moveCopyTo(head);
  const { copy, failure } = await workspace.readyCopy();
  if (failure) return entry;
  for (const check of testsOf(journal.run, repo.settings)) {
    const record = await runCheck(context, copy, head, check);
    entry.checks.push(record);
    if (!record.passed && !record.oldFailures) return entry;
  }
  const proof = await proveCommit({ ...proofRequest(context, copy, head, entry.checks), surveyMs: 0 });
  return { ...entry, passesChecks: true, proof };
}
