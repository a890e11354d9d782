import { view } from "@nightloom/runs";
import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { offersFor } from "./offers.ts";

test.each([
  ["question", "answer"],
  ["cannot-do", "answer"],
  ["approval", "allow"],
  ["too-large", "shrink"],
  ["broken", "wake"],
])("a run that is blocked for %s can be given what its advice asks for", (cause, offer) => {
  const run = sketchRun({ issue: 1, status: { kind: "blocked", cause, reason: "" } });
  expect(offersFor(run, view(run, { alive: new Set(), repos: ["shop"] }))).toEqual([offer, "cancel"]);
});
