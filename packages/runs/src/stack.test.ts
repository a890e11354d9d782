import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { newRun, reviewOrder, transition, trustedBase, view } from "./index.ts";

const RULES = { limits: { attempts: 2, continuations: 2, followUps: 0 }, now: 0 };
const on = (...issues) => ({
  below: issues.map((issue) => ({ issue, branch: `b${issue}`, url: `u${issue}` })),
});
const HELD = { ...on(1, 2), held: { reason: "#1 was closed." } };
const main = (commit) => ({ stack: undefined, onto: { ref: "main", commit } });
const [READY, RUNNING, FAILED] = [{ kind: "ready" }, { kind: "running" }, { kind: "failed" }];
const at = (status, ...kinds) => ({ status, agenda: { todo: kinds.map((kind) => ({ kind })) } });
const stepsOf = ({ agenda }) => agenda.todo.map(({ kind }) => kind).join();

function upper(fields) {
  const work = { base: { ref: "b2", commit: "lower" }, trunk: "old", head: "h", files: ["a"] };
  return sketchRun({
    issue: 3,
    stack: on(1, 2),
    pullRequest: { state: "open" },
    work,
    ...at(READY),
    ...fields,
  });
}

test.each([
  ["moves and is judged again", {}, main("new"), "parked merge,test,review,deliver"],
  ["is on the base already, after a fast-forward", {}, main("lower"), "parked deliver"],
  ["has a new place to name", {}, { stack: on(2) }, "parked deliver"],
  ["is held", {}, { stack: HELD }, "ready "],
  ["is no longer held", { stack: HELD }, { stack: on(1, 2) }, "ready "],
  ["is held, and needs a new pull request", {}, { stack: HELD, pull: "lost" }, "parked deliver"],
  ["is about to deliver", at(RUNNING, "deliver"), main("new"), "running merge,test,review,deliver"],
  ["has yet to start", at(RUNNING, "prepare", "build"), main("new"), "running prepare,build"],
  ["has failed", at(FAILED, "deliver"), main("new"), "failed deliver"],
  ["is to be retried", { retry: "kept" }, main("new"), "ready "],
])("a restacked run that %s", (_, fields, event, expected) => {
  const run = transition(upper(fields), { kind: "restacked", ...event }, RULES);
  expect(`${run.status.kind} ${stepsOf(run)}`).toBe(expected);
  expect(run.work.base).toEqual({ ref: event.onto?.ref ?? "b2", commit: "lower" });
  expect(run.pullRequest === undefined).toBe(event.pull === "lost");
  expect(run.used.followUps).toBe(0);
});

test("a move onto the lower branch that has not begun goes to the base instead", () => {
  const agenda = { followUp: { kind: "update" }, todo: [{ kind: "merge", of: "base", commit: "gone" }] };
  const run = transition(
    upper({ status: { kind: "parked" }, agenda }),
    { kind: "restacked", ...main("new") },
    RULES,
  );
  expect(run.agenda.todo[0]).toEqual({ kind: "merge", of: "base", commit: "new" });
});

test("a retry in another place moves its kept work before an agent sees it, and trusts only merged work", () => {
  const previous = upper(at(FAILED));
  const made = newRun({ ...previous, branch: "b3", previous, stack: undefined });
  const onto = { ref: "main", commit: "new" };
  const prepared = transition({ ...made, status: RUNNING }, { kind: "prepared", branch: "b3", onto }, RULES);
  expect(stepsOf(prepared)).toBe("merge,build,test,review,deliver");
  expect(trustedBase(prepared)).toBe("old");
  const commit = { base: onto, head: "moved" };
  expect(trustedBase(transition(prepared, { kind: "merge-made", commit, clean: true }, RULES))).toBe("new");
});

test("a run shows its place, and a held one needs a person", () => {
  const shown = (fields) => view(upper(fields), { alive: new Set(), repos: ["shop"] });
  expect(shown({})).toMatchObject({ state: "ready", stack: { place: 3, after: [1, 2] } });
  expect(shown({ stack: HELD })).toMatchObject({
    state: "blocked",
    attention: "needs-you",
    reason: "#1 was closed.",
    advice: expect.stringContaining("`conductor retry 3`"),
  });
  expect(shown({ stack: HELD, pullRequest: { state: "closed" }, status: { kind: "done" } })).toMatchObject({
    state: "closed",
    stack: undefined,
  });
});

test("the order of review has each pull request once, after those under it", () => {
  const stacks = { 11: on(10), 3: on(9, 5), 5: on(9), 4: on(9), 9: undefined, 20: undefined };
  const runs = Object.entries(stacks).map(([issue, stack]) => upper({ issue: Number(issue), stack }));
  expect(reviewOrder(runs).map((stack) => stack.map(({ issue }) => issue).join())).toEqual([
    "9,5,3,4",
    "10,11",
  ]);
});

test("a move within the stack takes the real base along, so that nothing is read from one that was purged", () => {
  const moved = { kind: "merge-made", commit: { base: { ref: "b2", commit: "moved" } }, clean: true };
  const trusted = (event) => trustedBase(transition(upper(at(RUNNING, "merge")), event, RULES));
  expect(trusted({ ...moved, trunk: "new" })).toBe("new");
  expect(trusted(moved)).toBe("old");
  expect(trusted({ kind: "base-lost", rebuilt: { commit: moved.commit, trunk: "new" } })).toBe("new");
});
