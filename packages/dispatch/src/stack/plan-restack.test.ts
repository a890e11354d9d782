import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { planRestack } from "./plan-restack.ts";

const layer = (issue) => ({ issue, branch: `nightloom/${issue}-a`, url: `/pulls/${issue}` });
const pull = (state, base = "nightloom/2-a", orphaned = false) => ({ pull: { state, base, orphaned } });
const GONE = { hasLowerBranch: false };

/** The run is on #2, which is on #1. `states` are theirs, nearest first. */
function fate(states, facts, held) {
  const stack = { below: [layer(1), layer(2)], held };
  const run = sketchRun({ issue: 3, stack, work: { base: { ref: "nightloom/2-a", commit: "b" } } });
  const lowers = states.split(" ").map((state, at) => ({ layer: layer(2 - at), state }));
  const plan = planRestack(run, { lowers, hasLowerBranch: true, ...pull("open"), ...facts });
  if (plan.kind !== "stay") return [plan.kind, plan.ref].join(" ").trim();
  const below = plan.stack.below.map(({ issue }) => issue);
  return [`on ${below}`, plan.stack.held?.reason, plan.isPullLost && "lost"].filter(Boolean).join("; ");
}

test.each([
  ["nothing has changed", "open open", {}, /^on 1,2$/],
  ["the bottom is merged", "open merged", {}, /^on 2$/],
  ["the lower one is merged", "merged", {}, /^leave$/],
  [
    "it is merged, and its branch deleted",
    "merged",
    { ...GONE, ...pull("closed", undefined, true) },
    /^leave$/,
  ],
  ["it is merged before the run has a pull request", "merged", { pull: undefined }, /^leave$/],
  ["the lower one is closed", "closed open", {}, /^on 1,2; .*#2, whose pull request was closed.*kept\.$/],
  ["the bottom is closed", "open closed", {}, /^on 1,2; .*#1, whose pull request was closed/],
  [
    "the forge closes it with a closed one",
    "closed",
    { ...GONE, ...pull("closed", undefined, true) },
    /lost$/,
  ],
  ["the forge moves it off a closed one", "closed", { ...GONE, ...pull("open", "main") }, /was closed/],
  ["the lower branch is gone", "open", GONE, /nightloom\/2-a, which is gone/],
  ["a person gives it another base", "closed", pull("open", "release"), /^leave release$/],
  ["a person merges it into an open one", "open", pull("merged"), /reaches the base only with/],
  ["a person merges it into one that is merged too", "merged", pull("merged"), /^trace$/],
])("when %s", (_, states, facts, expected) => {
  expect(fate(states, facts)).toMatch(expected);
});

test("what the forge moved when the lower branch was deleted goes back when that branch does", () => {
  expect(fate("open", pull("open", "main"), { reason: "Gone.", branchGone: true })).toBe("on 2");
});
