import { chosen, setAside } from "../attempts.ts";
import type { Fact } from "../events.ts";
import type { NewRun } from "../run.ts";

type Change = Pick<NewRun, "work" | "attempts" | "agenda">;

export function afterCandidate(
  { work, attempts, agenda }: NewRun,
  { candidate }: Fact & { kind: "candidate-built" },
): Change {
  return {
    work: { ...work, candidates: { built: [...(work.candidates?.built ?? []), candidate] } },
    attempts: setAside(attempts, candidate.number),
    agenda: { ...agenda, turn: undefined },
  };
}

export function afterComparison(
  { work, attempts, agenda }: NewRun,
  { results, checks }: Fact & { kind: "candidates-compared" },
): Change {
  const built = work.candidates?.built ?? [];
  const best = built.find(({ number }) => number === results[0]?.number);
  return {
    work: { ...work, ...best?.commit, checks: [...work.checks, ...checks], candidates: { built, results } },
    attempts: chosen(attempts, best?.number),
    // After a crash, the step goes on from this ending.
    agenda: { ...agenda, turn: best && { ending: best.ending } },
  };
}
