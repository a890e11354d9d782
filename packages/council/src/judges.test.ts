import * as fc from "fast-check";
import { expect, it } from "vitest";
import { learnJudges, weighVotes } from "./judges.ts";

const votes = fc.dictionary(
  fc.constantFrom("a", "b", "c", "d", "constructor", "__proto__"),
  fc.constantFrom(true, false, null),
);

it("follows the majority when there is no history", async () => {
  await fc.assert(
    fc.property(votes, (cast) => {
      const margin = Object.values(cast).reduce((sum, vote) => sum + (vote === null ? 0 : vote ? 1 : -1), 0);
      expect(Math.sign(weighVotes(cast, learnJudges([])))).toBe(Math.sign(margin));
    }),
  );
});

it("gives a finite weight after any history, also from a record that went through JSON", async () => {
  await fc.assert(
    fc.property(fc.array(fc.record({ truth: fc.boolean(), votes })), votes, (history, cast) => {
      const record = learnJudges(history);
      expect(Number.isFinite(weighVotes(cast, record))).toBe(true);
      expect(weighVotes(cast, JSON.parse(JSON.stringify(record)))).toBe(weighVotes(cast, record));
    }),
  );
});

it("makes more of a rare dispute than of a habitual agree, and inverts a judge who is mostly wrong", () => {
  const history = Array.from({ length: 100 }, (_, at) => ({
    truth: at >= 10,
    votes: { kind: at >= 3, contrary: at < 10 },
  }));
  const { kind, contrary } = learnJudges(history);
  expect(-kind.dispute).toBeGreaterThan(5 * kind.agree);
  expect(kind.agree).toBeGreaterThan(0);
  expect(contrary.agree).toBeLessThan(0);
});
