// The two questions that decide a proof.
import { alteredTests } from "./altered.ts";
import { type Checks, failsAnew, runEdited } from "./checks.ts";
import { compareWithBase } from "./compare-with-base.ts";
import type { Change, Edit, Sorted } from "./files/change.ts";
import { fileKinds } from "./files/file-kind.ts";
import { withoutOtherTests, withoutTheCode, withTheBasesTests } from "./files/trees.ts";
import { mayBeFlaky } from "./files/warning-signs.ts";
import { doubt, type Finding, findEvidence, STRONGEST_FIRST } from "./find-evidence.ts";
import { type Doubt, type Evidence, sample } from "./proof.ts";
import { type CheckRun, namesOf } from "./reports/report.ts";

/** A test that may be flaky is run this many more times each way, while there is time. */
const MORE_ROUNDS = 6;
const MORE_ROUNDS_MS = 120_000;

/** Do the change's tests fail without it, and pass with it? */
export async function failsWithout(change: Change, sorted: Sorted, checks: Checks): Promise<Finding> {
  const code = withoutTheCode(change, sorted);
  if (code.length === 0) return doubt("no-code");
  const others = withoutOtherTests(change, sorted, checks.commands);
  const rounds = mayBeFlaky(sorted) ? MORE_ROUNDS : 0;
  const quick = others.length > 0 ? await tryWithout({ code, others, rounds }, checks) : undefined;
  // The change's tests may need the other test files, or a limit on coverage may.
  const finding = quick ?? (await tryWithout({ code, others: [], rounds }, checks)) ?? doubt("flaky");

  const hasTests = sorted.test.length + sorted.support.length + sorted.mixed.length > 0;
  // With no new test, only an old one that the change mends is evidence.
  const isTests = finding.kind === "evidence" && isOfTests(finding.evidence);
  return hasTests || isTests ? finding : doubt("no-test");
}

/** The edits that take the code back, those that remove other tests, and how many more rounds to run. */
type Plan = { code: Edit[]; others: Edit[]; rounds: number };

/** Gives nothing when the tests do not pass with the change either. */
async function tryWithout({ code, others, rounds }: Plan, checks: Checks): Promise<Finding | undefined> {
  const { flakyTests } = checks;
  const without = (purpose: string) => runEdited(checks, [...code, ...others], purpose);
  const first = await without("the tests without the change");
  if (!first) return doubt("setup-failed");
  if (!first.some((run) => failsAnew(run, checks))) return doubt("passes-without");
  if (flakyTests === "unknown") return doubt("flaky");
  if (first.some((run) => run.stopped)) return doubt("timed-out");
  const second = await without("the tests without the change, again");
  const control = await runEdited(checks, others, "the tests with the change, again");
  if (!second || !control) return doubt("setup-failed");
  if (control.some((run) => failsAnew(run, checks))) return undefined;

  const findings: Finding[] = [];
  for (const [index, run] of control.entries()) {
    const [once, twice] = [first[index], second[index]];
    if (!once || !twice || once.passed) continue;
    const finding = findEvidence({ without: [once, twice], with: run, flakyTests });
    const isVague = finding.kind === "evidence" && !isOfTests(finding.evidence);
    // An exit code alone cannot tell a new test from, say, a linter that the base fails too.
    const isOld = isVague && (await checks.onBase(run.command))?.passed !== true;
    findings.push(isOld ? doubt("red-base") : finding);
  }
  const best = findings.toSorted((a, b) => weakness(a) - weakness(b))[0];
  if (best?.kind !== "evidence") return best;
  return (await findUnsteadiness(best.evidence, { code, others, rounds }, checks)) ?? best;
}

async function findUnsteadiness(
  evidence: Evidence,
  { code, others, rounds }: Plan,
  checks: Checks,
): Promise<Finding | undefined> {
  let leftMs = MORE_ROUNDS_MS;
  for (let round = 0; round < rounds && leftMs > 0; round++) {
    const failing = await runEdited(
      checks,
      [...code, ...others],
      "the tests without the change, in case they are flaky",
    );
    const passing = await runEdited(checks, others, "the tests with the change, in case they are flaky");
    if (!failing || !passing) return doubt("setup-failed");
    if (!failsAgain(evidence, failing, checks) || failsAgain(evidence, passing, checks))
      return doubt("flaky");
    for (const run of [...failing, ...passing]) leftMs -= run.durationMs;
  }
  return undefined;
}

/** Where the evidence names tests, another test's chance failure says nothing about it. */
function failsAgain({ tests }: Evidence, runs: CheckRun[], checks: Checks): boolean {
  if (tests.count === 0) return runs.some((run) => failsAnew(run, checks));
  return runs.some((run) => namesOf(run.report, "failed").some((name) => tests.first.includes(name)));
}

/** Whether it is known that a test failed, and not some other part of a check. */
function isOfTests({ how, tests }: Evidence): boolean {
  return how !== "unknown" || tests.count > 0;
}

function weakness(finding: Finding): number {
  if (finding.kind === "evidence") return STRONGEST_FIRST.indexOf(finding.evidence.how);
  return STRONGEST_FIRST.length + (finding.doubt.kind === "flaky" ? 0 : 1);
}

/** Do the base's tests, run as the base runs them, pass on the change? Gives the doubt when they do not. */
export async function breaksOldTests(
  change: Change,
  sorted: Sorted,
  checks: Checks,
): Promise<Doubt | undefined> {
  const edits = withTheBasesTests(change, sorted);
  // Then the test step has run these very files.
  if (edits.length === 0) return undefined;
  const attempt = async (purpose: string): Promise<Doubt | undefined> => {
    const runs = await runEdited(checks, edits, purpose);
    if (!runs) return { kind: "setup-failed" };
    for (const run of runs.filter(({ passed }) => !passed)) {
      const fault = await judgeOldTests(run, checks);
      // A base with no test at all fails under many runners, and has none to break.
      if (fault && (fault.kind !== "red-base" || hasOldTests(change, sorted))) return fault;
    }
    return undefined;
  };
  const first = await attempt("the base's tests on the change");
  // As in the test step, an old flaky test is not held against a change that leaves the old tests alone.
  const deservesAnother =
    first?.kind === "base-tests-fail" && alteredTests(sorted, change.checkSettings, true).length === 0;
  return deservesAnother ? attempt("the base's tests on the change, again") : first;
}

/** What a failed run of the base's tests holds against the change, if anything. */
async function judgeOldTests(run: CheckRun, checks: Checks): Promise<Doubt | undefined> {
  const base = await checks.onBase(run.command);
  const blame = base && compareWithBase(run, base);
  if (!blame || blame.kind === "unknown") return { kind: "red-base" };
  // An old failure is excused only while it still shows. Otherwise its test was rewritten to fit.
  const shown = [...checks.oldFailures, ...(checks.flakyTests === "unknown" ? [] : checks.flakyTests)];
  const broken = blame.tests.filter((name) => blame.kind === "change" || !shown.includes(name));
  if (blame.kind === "base" && broken.length === 0) return undefined;
  return { kind: "base-tests-fail", command: run.command, tests: sample(broken) };
}

function hasOldTests({ paths, testFiles }: Change, { test, mixed }: Sorted): boolean {
  const kindOf = fileKinds(testFiles);
  const added = new Set(test.filter(({ before }) => before.kind === "absent").map(({ path }) => path));
  const isOld = (path: string): boolean => kindOf(path) === "test" && !added.has(path);
  return mixed.length > 0 || added.size < test.length || paths.some(isOld);
}
