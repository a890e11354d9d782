import { expect, test } from "vitest";
import { rankCandidates } from "./choose-candidate.ts";

const PROVEN = { result: "proven" };
const NO_TEST = { result: "unproven", doubts: [{ kind: "no-test" }] };
const under = (...results) => ({ underTestsOf: { ...results } });

test.each([
  ["a special case that passes only its own test loses", [under("failed"), under("passed")], 2],
  [
    "a wrong test that fails the others does not win",
    [under("failed", "failed"), under("failed", "passed"), under("failed", "passed")],
    2,
  ],
  [
    "the only one that passes every test wins",
    [under("passed", "failed"), under("passed", "failed"), under("passed", "passed")],
    3,
  ],
  ["tests that name other functions are no failure", [under("failed"), under("not-loaded")], 2],
  ["failed checks lose", [{ passesChecks: false }, { ...under("failed"), proof: NO_TEST }], 2],
  ["a proof beats none", [{ proof: NO_TEST, changedLines: 1 }, {}], 2],
  ["the smaller of equals wins", [{}, { changedLines: 3 }], 2],
])("%s", (_, candidates, best) => {
  const usual = { passesChecks: true, proof: PROVEN, underTestsOf: {}, changedLines: 10 };
  const all = candidates.map((own, index) => ({ ...usual, number: index + 1, ...own }));
  expect(rankCandidates(all)[0].number).toBe(best);
});
