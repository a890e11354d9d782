import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exhibitOfText } from "../src/index.ts";
import { BLOCKER, DOWN, hold, MAJOR, model, seat } from "./scripted.ts";

const inTurn =
  (...replies) =>
  () =>
    replies.shift();

describe("repairs", () => {
  it("carry the material, the latest failing text and its errors", async () => {
    const { seats, asked } = await hold({
      ada: inTurn("first try", '{"findings":[{"file":"cart.js"}]}', {}),
    });
    const last = asked("ada", "review")[2].prompt;
    expect(seats[0].state).toBe("repaired");
    expect(last).toMatch(/step\(40\).*\{"file":"cart.js"\}.*findings\[0\]\.severity: Invalid/s);
    expect(last).not.toContain("first try");
  });

  it("stop after two, and the seat then casts no vote", async () => {
    const { seats, requests, findings } = await hold({ ada: "No JSON from me", bob: { findings: [MAJOR] } });
    expect(seats[0]).toMatchObject({ state: "unstructured", summary: "No JSON from me" });
    expect(requests.filter(({ name }) => name === "ada")).toHaveLength(3);
    expect(findings[0].votes).toMatchObject([{ seat: "seat-cyd" }]);
  });

  it("do not trust a reply that ran out of tokens, also on resuming, and name the setting", async () => {
    const cut = (text) => ({ kind: "answered", text, cost: 0, truncated: true });
    const saved = new Map();
    await hold({ ada: cut('So far {"findings": []}, but wait'), bob: cut("") }, { saved });
    const { seats, verdict, record } = await hold({}, { saved });
    expect([verdict, ...seats.map(({ state }) => state)]).toEqual([
      "undecided",
      "unstructured",
      "dead",
      "clean",
    ]);
    expect(record.match(/ran out of its 4000 tokens; raise maxTokens/g)).toHaveLength(2);
  });

  it("do not take an echo of the prompt for a review", async () => {
    const material = { files: [exhibitOfText("a.json", '{"findings": []}')] };
    expect((await hold({ all: ({ prompt }) => prompt }, { material })).verdict).toBe("undecided");
  });

  it("never let arbitrary replies ship", async () => {
    const garbage = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.json(),
      fc.constantFrom("[]", "{}", '{"verdict":"ship"}', '{"findings": [', '{"findings":null}'),
    );
    await fc.assert(fc.asyncProperty(garbage, async (all) => (await hold({ all })).verdict === "undecided"));
  });
});

describe("fallbacks", () => {
  const fallbacks = ["cyd", "zed", "sam", "tom"].map((name) => model(name));
  const seats = [seat("ada", { fallbacks }), seat("bob", { fallbacks }), seat("cyd")];

  it("pass over seated models and the chair, and are on the record", async () => {
    const outcome = await hold({ ada: DOWN, bob: "" }, { seats });
    expect(outcome.seats.map((each) => each.model)).toEqual(
      ["sam", "tom", "cyd"].map((name) => model(name).id),
    );
    expect(outcome.record).toContain("sam-labs/sam-9 took over from ada-labs/ada-9 (seat-ada): down");
    expect(outcome.stints.filter(({ state }) => state === "dead")).toHaveLength(2);
  });

  it("are not paid for again on resuming, even though the first model is back", async () => {
    const saved = new Map();
    const first = await hold({ ada: DOWN, bob: inTurn("oops", { findings: [BLOCKER] }) }, { seats, saved });
    const second = await hold({}, { seats, saved });
    expect(second.requests).toEqual([]);
    expect(second.findings).toEqual(first.findings);
    expect(second.cost).toBeCloseTo(first.cost);
  });
});

describe("the budget", () => {
  // Each call may cost 1, and only output is charged.
  const price = { input: 0, output: 1000 };
  const seats = ["ada", "bob", "cyd"].map((name) => seat(name, { model: model(name, { price }) }));
  const options = { seats, chair: model("zed", { price }), maxTokens: 1000 };

  it("allows no call if the reviews and the verdict cannot be paid for", async () => {
    expect(await hold({}, { ...options, maxCost: 3.9 })).toMatchObject({
      undecided: { cause: "budget" },
      requests: [],
    });
  });

  it("lets calls wait for reservations to settle rather than refusing them", async () => {
    const outcome = await hold(
      { ada: { findings: [MAJOR] }, bob: inTurn("oops", {}) },
      { ...options, maxCost: 4 },
    );
    expect(outcome).toMatchObject({ verdict: "fix", degradations: [] });
  });

  it("is never passed, and leaves room for the verdict", async () => {
    const review = JSON.stringify({ findings: [{ ...MAJOR, evidence: "e" }] });
    const texts = { review, judgement: "garbage", verdict: '{"verdict":"fix"}' };
    const all = ({ stage, name }) => {
      const text = stage === "review" && name !== "ada" ? '{"findings":[]}' : texts[stage];
      return { kind: "answered", text, cost: 1 };
    };
    await fc.assert(
      fc.asyncProperty(fc.double({ min: 4, max: 9, noNaN: true }), async (maxCost) => {
        const outcome = await hold({ all }, { ...options, maxCost });
        expect(outcome.cost).toBeLessThanOrEqual(maxCost);
        expect(outcome.decidedBy.kind).toBe("chair");
        expect(outcome.degradations.map(({ kind }) => kind)).toContain("refusal");
      }),
      { numRuns: 20 },
    );
  });
});

describe("large material", () => {
  const text = (name, lines) => Array.from({ length: lines }, (_, at) => `use(${name}_${at}_);`).join("\n");
  const files = [
    ...Array.from({ length: 30 }, (_, at) => exhibitOfText(`f${at}.js`, text(`m${at}`, 40))),
    exhibitOfText("long.js", text("long", 2000)),
    exhibitOfText("wide.js", "é🙂".repeat(9000)),
  ];
  const seats = [seat("ada", { model: model("ada", { context: 8000 }) }), seat("bob")];

  it("is read to its end by every seat, within the smallest context", async () => {
    const { verdict, asked, requests } = await hold({}, { material: { files }, seats });
    expect(verdict).toBe("ship");
    for (const name of ["ada", "bob"]) {
      const read = asked(name, "review")
        .map(({ prompt }) => prompt)
        .join("");
      expect(new Set(read.match(/use\(\w+\)/g)).size).toBe(30 * 40 + 2000);
      expect(read.match(/🙂/gu)).toHaveLength(9000);
    }
    for (const { system, prompt, maxTokens } of requests.filter(({ name }) => name === "ada")) {
      expect(Buffer.byteLength(system + prompt) / 3 + maxTokens).toBeLessThan(8000);
    }
  });

  it("is undecided if one part lacks a second reader", async () => {
    const outcome = await hold(
      { bob: ({ prompt }) => (prompt.includes("=== wide.js") ? DOWN : {}) },
      { material: { files }, seats },
    );
    expect(outcome.verdict).toBe("undecided");
    expect(outcome.uncovered).toContain("wide.js");
    expect(outcome.uncovered).not.toContain("f0.js");
  });
});
