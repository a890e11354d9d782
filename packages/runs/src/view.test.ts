import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { view } from "./view.ts";

const seen = (sketch, viewpoint) =>
  view(sketchRun({ issue: 7, ...sketch }), { alive: new Set(["a"]), repos: ["shop"], ...viewpoint });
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
  ["a failure in a repository that is gone", { status: failed, repo: "blog" }, "failed", "over", true],
  [
    "a waiting run in one",
    { status: { kind: "parked", cause: "new" }, repo: "blog" },
    "parked",
    "needs-you",
    false,
  ],
  ["a failure that a person merged", { status: failed, ...pull("merged") }, "merged", "over", false],
])("%s", (_, sketch, state, attention, hasFailed) => {
  expect(seen(sketch)).toMatchObject({ state, attention, hasFailed });
});

test.each([
  ["one repository", {}, {}, '`conductor unblock 7 "ANSWER"`'],
  ["several", {}, { repos: ["shop", "blog"] }, '`conductor unblock shop#7 "ANSWER"`'],
  ["a task", { issue: undefined, id: "shop-do-1" }, {}, '`conductor unblock shop-do-1 "ANSWER"`'],
  ["a repository that has left the settings", {}, { repos: ["blog"] }, "`conductor cancel shop-7-a1b2c3`"],
  ["named settings", {}, { flags: " --config a.yaml" }, '`conductor unblock 7 "ANSWER" --config a.yaml`'],
])("advice names the run so that the command works, with %s", (_, sketch, viewpoint, command) => {
  expect(seen({ status: question, ...sketch }, viewpoint).advice).toContain(command);
});

test("a retry is advised only where it would work", () => {
  expect(seen({ status: failed })).toMatchObject({
    canRetry: true,
    advice: expect.stringContaining("`conductor retry 7` starts again"),
  });
  expect(seen({ status: failed, work: { files: ["a"] } }).advice).toContain("names its kept work");
  for (const gone of [
    { retry: "kept" },
    { replaced: true },
    { wanted: false },
    pull("merged"),
    { repo: "blog" },
  ])
    expect(seen({ status: failed, ...gone })).toMatchObject({ canRetry: false, advice: undefined });
});

test.each(["question", "cannot-do", "too-large", "approval"])(
  "only an issue's run is told to comment on a %s",
  (cause) => {
    const status = { kind: "blocked", cause, reason: "" };
    expect(seen({ status }).advice).toContain("comment");
    expect(seen({ status, issue: undefined }).advice).not.toContain("comment");
  },
);

const HELD = "It is held (lane): #3 has it.";
const ASKED = "A new run has been asked for.";
const retried = { status: failed, retry: "kept" };
const running = (conductor) => ({ status: { kind: "running", conductor } });

test.each([
  ["a new run", { status: { kind: "parked", cause: "new" } }, "run", HELD, "working"],
  [
    "one that only a person can let through",
    { status: { kind: "parked", cause: "new" } },
    "person",
    HELD,
    "needs-you",
  ],
  ["a follow-up", { status: { kind: "parked", cause: "follow-up" } }, "run", HELD, "working"],
  ["an interrupted run", running("b"), "run", HELD, "working"],
  ["a run at work", running("a"), "person", undefined, "working"],
  ["a run that holds its own issue", { status: question }, "person", undefined, "needs-you"],
  ["a retry", retried, "run", `${ASKED} ${HELD}`, "over"],
  ["a retry since the last pass", { ...retried, version: 11 }, "person", ASKED, "over"],
  ["a retry that has started", { ...retried, replaced: true }, "person", undefined, "over"],
])("what the last pass held shows as a wait: %s", (_, sketch, kind, wait, attention) => {
  const holds = [{ repo: "shop", issue: 7, reason: "lane", detail: "#3 has it.", holder: { kind } }];
  expect(
    seen({ version: 10, ...sketch }, { lastPass: { holds, heldRuns: { "shop-7-a1b2c3": { version: 10 } } } }),
  ).toMatchObject({
    wait,
    attention,
  });
});
