import { expect, it } from "vitest";
import { onBothDatabases } from "./both-databases.ts";

const stint = (seat, model, state) => ({ seat, model, state, cost: 0.25, calls: 2, ms: 1001 });
const OUTCOME = {
  seats: [
    { id: "s1", model: "a/x", rank: 1 },
    { id: "s2", model: "b/y", rank: 2 },
  ],
  stints: [stint("s1", "c/down", "dead"), stint("s1", "a/x", "repaired"), stint("s2", "b/y", "clean")],
  findings: [
    {
      id: "f1",
      file: "a.ts",
      line: 3,
      title: "Off by one",
      status: "confirmed",
      authors: ["s1"],
      votes: [{ model: "b/y", vote: "agree" }],
    },
    {
      id: "f2",
      file: "a.ts",
      line: 9,
      title: "Slow",
      status: "singleton",
      authors: ["s1"],
      votes: [{ model: "b/y", vote: "neutral" }],
    },
  ],
};

onBothDatabases("the ledger", ({ open }) => {
  it("sums each model's reviews, most reliable first, and counts a resumed review once", async () => {
    const { ledger } = await open();
    for (const review of ["r1", "r1", "r2"]) await ledger.record(review, OUTCOME);
    expect(await ledger.models()).toMatchObject([
      { model: "b/y", reviews: 2, conformance: 1, place: 1, findings: 0, cost: 0.5, msPerCall: 500.5 },
      { model: "a/x", repaired: 2, conformance: 0.5, place: 0, findings: 4, confirmed: 2 },
      { model: "c/down", dead: 2, conformance: 0, place: null, findings: 0 },
    ]);
  });

  it("gives the votes on marked findings, by their latest mark", async () => {
    const { ledger } = await open();
    await ledger.record("r1", OUTCOME);
    await ledger.mark("f1", true);
    expect(await ledger.mark("f1", false)).toEqual({ id: "f1", file: "a.ts", line: 3, title: "Off by one" });
    expect(await ledger.mark("f9", true)).toBeUndefined();
    await ledger.record("r1", OUTCOME);
    expect(await ledger.history()).toEqual([{ truth: false, votes: { "b/y": true } }]);
  });

  it("says which findings are marked, and keeps the first votes on one about the whole change", async () => {
    const { ledger } = await open();
    const whole = { id: "f3", title: "No test", status: "confirmed", authors: ["s1", "s2"] };
    for (const votes of [[], [{ model: "b/y", vote: "dispute" }], [{ model: "b/y", vote: "agree" }]])
      await ledger.record("r1", { ...OUTCOME, findings: [...OUTCOME.findings, { ...whole, votes }] });
    expect(await ledger.mark("f3", false)).toEqual({ id: "f3", title: "No test" });
    expect(await ledger.history()).toEqual([{ truth: false, votes: { "b/y": false } }]);
    await ledger.mark("f1", true);
    expect(Object.fromEntries(await ledger.marks(["f1", "f2", "f3", "f9"]))).toEqual({ f1: true, f3: false });
  });
});
