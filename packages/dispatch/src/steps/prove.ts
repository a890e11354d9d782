import { describeProof, lacksFailingTest, type Proof } from "@nightloom/proof";
import { type CheckRecord, commitsOf, latestChecks, type StepResult } from "@nightloom/runs";
import { type ProofRequest, proveCommit, type WorkingCopy } from "@nightloom/worker";
import { testsOf } from "../check-commands.ts";
import { testRequest } from "../text/evidence.ts";
import { type CheckContext, checkHead } from "./check.ts";

/** Finds out whether the tests notice the run's change. It calls no model. */
export async function proveStep(context: CheckContext): Promise<StepResult> {
  const { journal, repo, mirror, workspace } = context;
  const { head } = commitsOf(journal.run);
  if (journal.run.work.files.length === 0) return { kind: "passed" };
  // A chain may have no test step before this one.
  const checked = await checkHead(context, testsOf(journal.run, repo.settings));
  if (checked.kind !== "passed") return checked;

  const { proof: known, checks, noTestNeeded } = journal.run.work;
  const { copy } = await workspace.readyCopy();
  let found = known;
  if (found?.commit === head) {
    // The run may have gone back to this commit from a later one.
    await copy.reset(head);
    await mirror.keep(workspace.places.ref, head);
  } else {
    // The third question decides nothing, and would hold up every merge that waits behind this one.
    const surveyMs = journal.run.agenda.followUp?.kind === "update" ? 0 : undefined;
    found = await proveCommit({ ...proofRequest(context, copy, head, checks), surveyMs });
  }

  const proof: Proof = found.result === "unproven" ? { ...found, noTestNeeded } : found;
  for (const line of describeProof(proof)) journal.say(line);
  return { kind: "proved", proof, testRequest: lacksFailingTest(proof) ? testRequest(proof) : undefined };
}

/** What the worker needs to judge `head`, whose checks are among `records`. */
export function proofRequest(
  { journal, repo, mirror, workspace }: CheckContext,
  copy: WorkingCopy,
  head: string,
  records: CheckRecord[],
): ProofRequest {
  const commands = [...new Set(testsOf(journal.run, repo.settings).map(({ command }) => command))];
  const onHead = records.filter((record) => record.head === head && commands.includes(record.command));
  const latest = latestChecks(onHead, head);
  // It failed here and then passed, and no report says which test did so.
  const isFlaky = onHead.some(
    ({ flaky, flakyTests, passed, oldFailures }) => (flaky && !flakyTests) || (!passed && !oldFailures),
  );
  return {
    mirror,
    copy,
    base: commitsOf(journal.run).base,
    head,
    commands,
    setup: repo.settings.setup,
    testFiles: repo.settings.testFiles,
    durationMs: latest.reduce((sum, { durationMs }) => sum + durationMs, 0),
    flakyTests: isFlaky ? "unknown" : onHead.flatMap(({ flakyTests = [] }) => flakyTests),
    oldFailures: latest.flatMap(({ oldFailures = [] }) => oldFailures),
    failsUncompared: latest.some(({ oldFailures }) => oldFailures?.length === 0),
    onBase: (command) => workspace.checkBase(command),
    options: workspace.reportOptions,
    async around(purpose, run) {
      journal.say(`runs ${purpose}`, "detail");
      const runs = await workspace.whileWaiting(`prove: ${purpose}`, run());
      // A full disk must not pass for a test that notices something.
      if (!runs?.every(({ passed }) => passed)) await workspace.throwIfMachineFault();
      return runs;
    },
  };
}
