import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { summaryOf } from "./summary.ts";

test.each([
  ["no proof", undefined, undefined],
  ["a proof of its head", { commit: "new", result: "proven" }, "proven"],
  ["a proof of an earlier commit", { commit: "old", result: "proven" }, "unproven"],
])("a run with %s", (_, proof, shown) => {
  const run = { ...sketchRun({ issue: 1 }), createdAt: 0, updatedAt: 0 };
  const work = { ...run.work, head: "new", proof };
  expect(summaryOf({ ...run, work }, 0, { alive: new Set(), repos: ["shop"] }).proof).toBe(shown);
});
