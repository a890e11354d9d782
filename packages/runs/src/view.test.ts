import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { view } from "./view.ts";

const seen = (sketch, viewpoint) =>
  view(sketchRun({ issue: 7, ...sketch }), { alive: new Set(["a"]), severalRepos: false, ...viewpoint });
const failed = { kind: "failed", cause: "attempts", reason: "No." };
const question = { kind: "blocked", cause: "question", reason: "Which?" };
const pull = (state) => ({ pullRequest: { state } });

test.each([
  ["a live conductor's run", { status: { kind: "running", conductor: "a" } }, "running", "working", false],
  [
    "a dead one's, while another lives",
    { status: { kind: "running", conductor: "b" } },
    "interrupted",
    "working",
    false,
  ],
  ["a run that waits for a worker", { status: { kind: "queued" } }, "queued", "working", false],
  ["an outage", { status: { kind: "parked", cause: "outage" } }, "parked", "working", false],
  ["a refused key", { status: { kind: "parked", cause: "no-model" } }, "parked", "needs-you", true],
  ["a question", { status: question }, "blocked", "needs-you", false],
  ["an open pull request", { status: { kind: "ready" }, ...pull("open") }, "ready", "ready", false],
  ["an undecided draft", { status: { kind: "undecided" }, ...pull("open") }, "draft", "needs-you", false],
  [
    "a draft that was given up",
    { status: { kind: "given-up" }, ...pull("open") },
    "draft",
    "needs-you",
    true,
  ],
  ["a failure", { status: failed }, "failed", "needs-you", true],
  ["a failure whose issue is closed", { status: failed, wanted: false }, "failed", "over", true],
  ["a failure that a person merged", { status: failed, ...pull("merged") }, "merged", "over", false],
])("%s", (_, sketch, state, attention, hasFailed) => {
  expect(seen(sketch)).toMatchObject({ state, attention, hasFailed });
});

test.each([
  ["one repository", {}, {}, '`conductor unblock 7 "ANSWER"`'],
  ["several", {}, { severalRepos: true }, '`conductor unblock shop#7 "ANSWER"`'],
  ["a task", { issue: undefined, id: "shop-do-1" }, {}, '`conductor unblock shop-do-1 "ANSWER"`'],
  ["named settings", {}, { flags: " --config a.yaml" }, '`conductor unblock 7 "ANSWER" --config a.yaml`'],
])("advice names the run so that the command works, with %s", (_, sketch, viewpoint, command) => {
  expect(seen({ status: question, ...sketch }, viewpoint).advice).toContain(command);
});

test("a retry is advised only where it would work", () => {
  expect(seen({ status: failed }).advice).toContain("`conductor retry 7`");
  for (const gone of [{ retry: "kept" }, { replaced: true }, { wanted: false }, pull("merged")])
    expect(seen({ status: failed, ...gone }).advice).toBeUndefined();
});
