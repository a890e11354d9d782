import { sketchRun } from "@nightloom/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isFinal, isUnfinished } from "./status.ts";
import { transition } from "./transition.ts";
import { isActive, view } from "./view.ts";

const limits = { attempts: 3, continuations: 2, followUps: 2 };
const STEPS = {
  plan: { role: "planner", gate: "text" },
  build: { role: "builder", gate: "change" },
  document: { role: "documenter", gate: "change" },
  review: { role: "reviewer" },
};
const SDLC = "plan build test review document";
const CHAINS = [
  SDLC,
  "plan",
  "quality",
  "build",
  "build test review",
  "build review test",
  "plan build test quality",
];

const after = (run, ...events) =>
  events.reduce((last, event) => transition(last, event, { limits, now: 0 }), run);
const take = { kind: "taken", conductor: "a", host: { machine: "a" }, hasCopy: true };
const admit = { kind: "admitted", settings: {} };

function runOf(chain, sketch = {}) {
  const steps = chain.split(" ").map((kind) => ({ kind, ...STEPS[kind] }));
  const work = { head: "h", files: ["a"], ...sketch.work };
  return after(sketchRun({ issue: 1, chain: { name: chain, steps }, attempts: [{}], ...sketch, work }), take);
}

/** Skips to the first step of a kind. */
function at(run, kind, agenda = {}) {
  const { todo } = run.agenda;
  return { ...run, agenda: { ...agenda, todo: todo.slice(todo.findIndex((step) => step.kind === kind)) } };
}
const rejected = (by) => ({ kind: "rejected", by, reason: "No.", feedback: "Mend it." });
const finished = { kind: "agent-finished", note: "Done." };
const kinds = ({ agenda }) => agenda.todo.map(({ kind }) => kind).join(" ");

test.each([
  [SDLC, "review", "review", "build test review document deliver"],
  ["plan build test quality", "quality", "checks", "build test quality deliver"],
  ["quality", "quality", "checks", "build quality deliver"],
  ["plan build", "plan", "agent", "plan build deliver"],
])("in %s, a rejection at %s goes back to the right step", (chain, step, by, todo) => {
  expect(kinds(after(at(runOf(chain), step), rejected(by)))).toBe(todo);
});

test.each([
  [SDLC, "build", "test review document deliver"],
  [SDLC, "document", "test review deliver"],
  ["test build", "build", "test deliver"],
  ["build test document quality", "document", "test quality deliver"],
])("in %s, what %s wrote is judged before it is delivered", (chain, step, todo) => {
  expect(kinds(after(at(runOf(chain), step), finished))).toBe(todo);
});

test("a follow-up mends and judges, but neither plans nor documents again", () => {
  const run = at(runOf(SDLC), "test", { followUp: { kind: "ci", request: "CI failed." } });
  expect(kinds(after(run, rejected("checks")))).toBe("build test review deliver");
});

test.each([
  ["fix", "agent", "running", "test deliver"],
  ["fix", "checks", "failed", "build test review deliver"],
  ["ship", "agent", "failed", "build test review deliver"],
])(
  "with no attempt left, a verdict of %s and a rejection by %s, the run is %s",
  (verdict, by, status, todo) => {
    const run = at(runOf("build test review", { work: { reviews: [{ head: "h", verdict }] } }), "build");
    const next = after({ ...run, used: { ...run.used, attempts: 2 } }, rejected(by));
    expect([next.status.kind, kinds(next)]).toEqual([status, todo]);
  },
);

test("a draft with no attempt left moves onto a new base with no review, and fails if it cannot", () => {
  const run = at(
    runOf("build test review", { work: { reviews: [{ head: "h", verdict: "fix" }] } }),
    "deliver",
  );
  const moving = after(
    { ...run, used: { ...run.used, attempts: 3 } },
    { kind: "merge-needed", merge: { commit: "c", of: "base" } },
  );
  expect(kinds(after(moving, { kind: "merge-made", commit: { head: "m" }, clean: true }))).toBe(
    "test deliver",
  );
  expect(after(moving, rejected("agent")).status.kind).toBe("failed");
});

test.each([
  [[], "deliver"],
  [[{ id: "1", author: "a", body: "Drop the video." }], "build test deliver"],
])("a change that is too large goes back to its builder only with an answer", (answers, todo) => {
  const blocked = { kind: "blocked", cause: "too-large", reason: "" };
  expect(kinds(after(at(runOf("build test"), "deliver"), blocked, { kind: "unblocked", answers }))).toBe(
    todo,
  );
});

test.each([
  ["build", undefined, "prepare build test review deliver"],
  ["build", { commit: { head: "r" }, tip: "t" }, "merge build test review deliver"],
  ["deliver", { commit: { head: "r" }, tip: "t" }, "merge test review deliver"],
])("a run that loses its base at %s is put on the new one and judged there", (step, rebuilt, todo) => {
  expect(kinds(after(at(runOf("build test review"), step), { kind: "base-lost", rebuilt }))).toBe(todo);
});

test("a task that a person wakes before its turn must still wait for its lane", () => {
  expect(after(sketchRun(), { kind: "unblocked", answers: [] }).status).toMatchObject({ cause: "new" });
});

const pull = { number: 1, url: "", state: "open", pushedAt: 0 };
const commit = (head) => ({ head, base: { ref: "main", commit: "b" }, parents: [], files: ["a"] });
const followUp = (kind, baseCommit) => ({
  kind: "follow-up",
  followUp: { kind },
  reason: "",
  keys: [],
  baseCommit,
});

const OUTSIDE = [
  { kind: "crashed" },
  { kind: "cancelled", cause: "by-user" },
  { kind: "cancelled", cause: "unqueued" },
  { kind: "unblocked", answers: [] },
  { kind: "unblocked", answers: [{ id: "1", author: "a", body: "No." }] },
  { kind: "settings-changed", settings: {} },
  { kind: "pull-request-ended", state: "merged" },
  { kind: "pull-request-ended", state: "closed" },
  { kind: "retry-asked", from: "kept" },
  { kind: "wanted", wanted: false },
  { kind: "settled" },
  { kind: "delivered", pullRequest: pull },
  followUp("comments"),
  followUp("update", "c"),
];
const SETBACKS = [
  rejected("agent"),
  rejected("checks"),
  { kind: "stopped", reason: "" },
  { kind: "again", reason: "" },
  { kind: "parked", cause: "outage", reason: "" },
  { kind: "broken", reason: "" },
  { kind: "blocked", cause: "question", reason: "" },
  { kind: "blocked", cause: "approval", reason: "" },
];

/** What happens when the next step, or the wait before it, goes well. */
function progress(run, turn, verdict = "ship") {
  if (run.status.kind === "blocked") return [{ kind: "unblocked", answers: [] }];
  if (run.status.kind !== "running") return [admit, take];
  const [step] = run.agenda.todo;
  if (step.gate === "change") return [{ kind: "committed", commit: commit(`c${turn}`) }, finished];
  if (step.gate) return [finished];
  if (step.kind === "merge") return [{ kind: "merge-made", commit: commit(`m${turn}`), clean: true }];
  if (step.kind === "review") return [{ kind: "reviewed", review: { head: run.work.head, verdict } }];
  if (step.kind === "deliver") return [{ kind: "delivered", pullRequest: pull }];
  return [
    { kind: "checked", check: { step: step.kind, head: run.work.head, passed: true } },
    { kind: "passed" },
  ];
}

const happening = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom("ship", "ship", "fix", "undecided") },
  { weight: 2, arbitrary: fc.constantFrom(...SETBACKS) },
  { weight: 2, arbitrary: fc.constantFrom(...OUTSIDE, { kind: "budget-spent", reason: "" }) },
);

/** Plays a night, and calls `check` with each event and the run before and after it. */
function forAnyNight(check, atDawn = () => {}) {
  const night = fc.array(happening, { maxLength: 60, size: "max" });
  const property = fc.property(fc.constantFrom(...CHAINS), night, (chain, happenings) => {
    let run = runOf(chain);
    for (const [turn, next] of happenings.entries()) {
      // Only the step that delivers can give this result; any other time it comes too late.
      if (next.kind === "delivered" && run.status.kind === "running") continue;
      for (const event of typeof next === "string" ? progress(run, turn, next) : [next]) {
        const before = run;
        run = after(run, event);
        check(before, event, run);
      }
    }
    atDawn(run);
  });
  return fc.assert(property, { numRuns: 400 });
}

test("whatever happens, a run keeps to its limits, and only judged work counts against it", async () => {
  await forAnyNight((before, event, run) => {
    const isJudged = event.kind === "rejected" || event.review?.verdict === "fix";
    if (!isJudged) expect(run.used.attempts).toBeLessThanOrEqual(before.used.attempts);
    if (!isJudged || event.by === "agent")
      expect(run.used.failures).toBeLessThanOrEqual(before.used.failures);
    if (isJudged && before.status.kind === "running")
      expect(run.used.attempts).toBe(before.used.attempts + 1);
    expect(run.used.continuations).toBeLessThanOrEqual(limits.continuations);
    expect(run.used.followUps).toBeLessThanOrEqual(limits.followUps);
    // With its attempts used up, no agent is started again, unless a person asks for a change.
    if (isJudged && run.used.attempts >= limits.attempts && isUnfinished(run))
      expect(run.agenda.todo.filter(({ role }) => role)).toEqual([]);
  });
});

test("no run ends twice, or leaves a final status", async () => {
  await forAnyNight((before, _, run) => {
    if (isFinal(before)) expect(run.status).toBe(before.status);
    if (run.status !== before.status) expect(run.settled).toBe(false);
  });
});

test("no run is lost: passes see it while it has work or needs a person, and it can always come to rest", async () => {
  const check = (_before, _event, run) => {
    const { attention } = view(run, { alive: new Set(["a"]), repos: ["shop"] });
    if (attention !== "over") expect(isActive(run)).toBe(true);
    if (isUnfinished(run)) expect(run.agenda.todo.at(-1)).toEqual({ kind: "deliver" });
  };
  await forAnyNight(check, (left) => {
    let run = left;
    for (let turn = 100; turn < 120 && isUnfinished(run); turn++) run = after(run, ...progress(run, turn));
    expect(isUnfinished(run)).toBe(false);
  });
});

test("what is delivered has passed every check of its chain", async () => {
  await forAnyNight((before, event) => {
    if (event.kind !== "delivered" || before.status.kind !== "running") return;
    const { checks, head } = before.work;
    const passed = checks.filter((check) => check.head === head).map(({ step }) => step);
    const due = before.task.chain.steps.filter(({ role }) => !role).map(({ kind }) => kind);
    expect(passed).toEqual(expect.arrayContaining(due));
  });
});
