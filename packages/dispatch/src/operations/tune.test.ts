import { sketchRun } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { adviseLadder } from "./tune.ts";

const attempt = (solved) => ({ selector: "pool", models: ["a/m"], cost: 1, solved });

/** Ten runs that each passed at their second attempt. */
const runs = (state, merge = "off") =>
  Array.from({ length: 10 }, (_, at) =>
    sketchRun({
      issue: at + 1,
      attempts: [attempt(false), attempt(true)],
      work: { files: ["a.ts"] },
      pullRequest: { number: at, url: "", state, pushedAt: 0 },
      settings: { merge },
    }),
  );

it.each([
  ["no runs", [], 0.19, 0, 0],
  ["pull requests that nobody has looked at", runs("open"), 0.19, 0, 0.5],
  ["pull requests that merged by themselves", runs("merged", "auto"), 0.19, 0, 0.5],
  ["pull requests that a person merged", runs("merged"), 0.595, 10, 0.5],
  ["pull requests that a person closed", runs("closed"), 0.397, 20, 0],
])("estimates detection from %s", (_, history, detection, detectionFailures, solveRate) => {
  expect(adviseLadder(history, { maxCostPerTask: 5 })).toMatchObject({
    detection: expect.closeTo(detection, 2),
    detectionFailures,
    solveRate: expect.closeTo(solveRate, 2),
  });
});

it("takes the user's own figure as it is", () => {
  const tuning = adviseLadder(runs("merged"), { maxCostPerTask: 5, detection: 0 });
  expect([tuning.detection, tuning.detectionFailures]).toEqual([0, undefined]);
});
