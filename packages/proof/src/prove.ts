import { alteredDoctests, alteredTests } from "./altered.ts";
import type { Checks } from "./checks.ts";
import { type Change, sortFiles, textOf } from "./files/change.ts";
import { findMeddling } from "./files/warning-signs.ts";
import { type Doubt, type Proof, sample } from "./proof.ts";
import { breaksOldTests, failsWithout } from "./questions.ts";
import { surveyParts } from "./survey.ts";

/** The time for the third question: two minutes, or three runs of checks that are slow. */
const surveyBudget = ({ durationMs }: Checks): number => Math.max(120_000, 3.5 * durationMs);

/** Judges whether the tests notice a change whose checks have passed. All that runs, runs through `checks`. */
export async function prove(change: Change, checks: Checks, surveyMs = surveyBudget(checks)): Promise<Proof> {
  const commit = change.head;
  const sorted = sortFiles(change);
  if (sorted.docs.length === change.files.length) return { result: "exempt", commit };
  const untried = (doubt: Doubt): Proof => ({
    result: "unproven",
    commit,
    doubts: [doubt],
    altered: sample([]),
  });
  if (checks.commands.length === 0) return untried({ kind: "no-checks" });
  if (sorted.tangled.length > 0)
    return untried({ kind: "inline-tests", files: sample(sorted.tangled.map(({ path }) => path)) });

  const finding = await failsWithout(change, sorted, checks);
  const broken = await breaksOldTests(change, sorted, checks);
  const doctests = alteredDoctests(
    change.files.map(({ path, before, after }) => ({ path, before: textOf(before), after: textOf(after) })),
  );
  const altered = sample([...alteredTests(sorted, change.checkSettings, broken !== undefined), ...doctests]);

  const doubts: Doubt[] = [];
  if (finding.kind === "doubt") doubts.push(finding.doubt);
  if (broken && broken.kind !== doubts[0]?.kind) doubts.push(broken);
  if (doctests.length > 0) doubts.push({ kind: "doctests-altered" });
  const meddling = findMeddling(sorted);
  if (meddling.length > 0) doubts.push({ kind: "meddles", files: sample(meddling) });
  if (finding.kind === "doubt") return { result: "unproven", commit, doubts, altered };

  const { evidence } = finding;
  const survey = surveyMs > 0 ? await surveyParts(change, sorted, checks, surveyMs) : undefined;
  if (doubts.length > 0) return { result: "unproven", commit, doubts, evidence, altered, survey };
  return { result: "proven", commit, evidence, altered, survey };
}
