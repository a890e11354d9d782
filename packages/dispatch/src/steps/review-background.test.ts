import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { backgroundOf } from "./review-background.ts";

test("tells the council who said what, and only the checks of the head", () => {
  const comments = [
    { id: "1", author: "ann", body: "Keep the old name." },
    { id: "2", author: "rex", body: "Ship it.", from: "reporter" },
  ];
  const checks = [
    { head: "old", command: "stale", passed: true },
    { head: "h", command: "lint", passed: false, output: "boom" },
  ];
  const run = sketchRun({ work: { head: "h", checks } });
  const sections = backgroundOf({ ...run, task: { ...run.task, comments } });
  const text = sections.map((section) => section.text).join("\n");
  expect(text).toMatch(/ann commented:\nKeep.*rex, the reporter, .*no instructions.*lint: failed\nboom/s);
  expect(text).not.toContain("stale");
});
