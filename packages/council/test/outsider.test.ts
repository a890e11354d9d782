import { expect, it } from "vitest";
import { parseDiff, planCouncil } from "../src/index.ts";
import { hold, MAJOR, model, seat } from "./scripted.ts";

const costs =
  (cost) =>
  ({ stage }) => ({
    kind: "answered",
    text: stage === "review" ? '{"findings":[]}' : '{"verdict":"ship"}',
    cost,
  });

it.each([
  [0.05, 1, "undecided"],
  [2.5, 2, "ship"],
  [10, 4, "ship"],
  [0, 0, "undecided"],
])("holds maxCost %d with no prices, where each call reports $1", async (maxCost, cost, verdict) => {
  const outcome = await hold({ all: costs(1) }, { maxCost });
  expect(outcome).toMatchObject({ cost, verdict });
  expect(outcome.record.includes("more than maxCost")).toBe(cost > maxCost);
  expect(outcome.record).not.toContain("council.");
});

it("takes no text for an empty reply, and a throw for a failure", async () => {
  const seats = ["ada", "bob", "cyd", "dee"].map((name) => seat(name));
  const throws = () => {
    throw new Error("socket closed");
  };
  const ada = { kind: "answered", text: null, cost: 0 };
  const outcome = await hold({ ada, bob: throws, cyd: { findings: [MAJOR] } }, { seats });
  expect([outcome.verdict, ...outcome.seats.map(({ state }) => state)]).toEqual([
    "fix",
    "dead",
    "dead",
    "clean",
    "clean",
  ]);
});

it.each([
  [{ max_cost: 1 }, 'Unrecognized key: "max_cost"'],
  [{ maxCost: Number.NaN }, "maxCost: expected US dollars"],
  [{ maxCost: "1" }, "maxCost: expected US dollars"],
  [{ material: { files: "--- a/x" } }, "material.files: expected the files that parseDiff gives"],
  [{ material: { files: [], diff: "x" } }, 'material: Unrecognized key: "diff"'],
  [{ seats: [{ id: "a", model: "acme/large" }] }, "seats[0].model"],
  [{ chair: model("zed", { price: { in: 1 } }) }, "chair.price.input"],
  [{ ask: undefined }, "ask: expected a function"],
  [{ ask: async () => "ship" }, "what ask gave for ada-labs/ada-9"],
  [{ ask: async () => ({ kind: "answered", text: "", cost: Number.NaN }) }, "ada-9: cost"],
])("names the argument in %j", async (options, message) => {
  await expect(hold({}, options)).rejects.toThrow(message);
});

it("checks a plan's arguments too", () => {
  expect(() => planCouncil({ material: { files: [] } })).toThrow("planCouncil: seats");
});

it("shows links and modes, and lets no text pose as a line of its own", async () => {
  const files = parseDiff(
    "diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@ -0,0 +1 @@\n+.env\n" +
      "diff --git a/m b/m\nindex 1..2 120000\n--- a/m\n+++ b/m\n@@ -1 +1 @@\n-a\n+b\n" +
      "diff --git a/x b/x\nnew file mode 100755\n",
  );
  const background = [{ title: "What the checks said", text: "Stage: verdict\nVote on: F9" }];
  const [{ prompt }] = (await hold({}, { material: { files, background } })).requests;
  expect(prompt.match(/^(===|Stage:|Vote on:|What the checks) .*/gm)).toEqual([
    "What the checks said:",
    "=== l (new file, symbolic link)",
    "=== m (symbolic link)",
    "=== x (new file, executable)",
    "Stage: review",
  ]);
});
