import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { nextMove } from "./next-move.ts";

const green = { head: "h", shipped: "h", checks: [{ head: "h", passed: true }] };
const runWith = ({ work, ...run }) =>
  sketchRun({ status: { kind: "ready" }, pullRequest: { pushedAt: 0 }, work: { ...green, ...work }, ...run });
const SILENCE = { unsorted: [], requests: [] };
const said = (more) => ({ conversation: { ...SILENCE, ...more } });
const ofBot = said({ requests: [{ id: "1", body: "Hm", bot: true }] });
const calm = {
  checks: { kind: "passed" },
  conversation: SILENCE,
  base: { commit: "b", relation: "current" },
  draft: false,
  now: 60_000,
};
const move = (run, facts, merge = "auto") =>
  nextMove(runWith(run), { ...calm, ...facts }, { merge, ciGraceSeconds: 60, followUps: 2 });
const failed = (id) => ({ checks: { kind: "failed", jobs: [{ id, name: "lint", log: "boom" }] } });

test("runs failed CI again, waits for that run, and then pays for one mend", () => {
  expect(move({}, failed("1")).kind).toBe("rerun");
  const handled = ["rerun:h", "job:1"];
  expect(move({ handled }, failed("1")).kind).toBe("wait");
  const mend = move({ handled }, failed("2"));
  expect(mend).toMatchObject({ kind: "follow-up", followUp: { request: expect.stringContaining("boom") } });
  expect(move({ handled: [...handled, ...mend.keys] }, failed("2")).kind).toBe("wait");
});

test.each([
  ["green, shipped and current", {}, {}, "merge"],
  ["a stack under it", { stack: { below: [] } }, {}, "wait"],
  ["no CI, once its grace is over", {}, { checks: { kind: "none" }, now: 60_000 }, "merge"],
  ["no CI yet", {}, { checks: { kind: "none" }, now: 1000 }, "wait"],
  ["a first green job, within the grace", {}, { now: 1000 }, "wait"],
  ["a comment that led to no change", { handled: ["remark:h"] }, {}, "wait"],
  [
    "a failed check beside a green one",
    { work: { checks: [...green.checks, { command: "b", head: "h", passed: false }] } },
    {},
    "wait",
  ],
  ["no CI and no check", { work: { checks: [] } }, { checks: { kind: "none" }, now: 60_000 }, "wait"],
  ["pending CI", {}, { checks: { kind: "pending" } }, "wait"],
  ["a newer base", {}, { base: { commit: "b", relation: "behind" } }, "update"],
  ["a base that dropped commits", {}, { base: { commit: "b", relation: "stale" } }, "update"],
  [
    "one that could not be moved",
    { handled: ["stale:h:b"] },
    { base: { commit: "b", relation: "stale" } },
    "wait",
  ],
  ["a change to the checks", {}, { altersChecks: ["package.json"] }, "wait"],
  ["a commit since the verdict", { work: { shipped: "older" } }, {}, "verify"],
  ["a file that no seat read", { work: { reviews: [{ unread: [{ path: "a.min.js" }] }] } }, {}, "wait"],
  ["a draft", {}, { draft: true }, "wait"],
  ["a deleted test", { pullRequest: { weakensTests: true } }, {}, "wait"],
  ["a hold", {}, said({ heldBy: "ann" }), "wait"],
  [
    "a go-ahead after a comment that led to no change",
    { handled: ["remark:h"] },
    said({ release: "v" }),
    "merge",
  ],
  ["a bot's request", {}, ofBot, "comments"],
  ["a bot that has had its rounds", { handled: ["bot-round:1", "bot-round:2"] }, ofBot, "wait"],
  ["jobs that were all skipped", {}, { checks: { kind: "skipped" } }, "wait"],
  ["CI that cannot be seen", {}, { checks: { kind: "unreadable" } }, "wait"],
  [
    "a job that never started",
    { handled: ["rerun:h"] },
    { checks: { kind: "failed", jobs: [{ name: "a", unmendable: "No minutes" }] } },
    "wait",
  ],
])("with merge: auto and %s", (_, run, facts, kind) => {
  const made = move(run, facts);
  expect(made.followUp?.kind ?? made.kind).toBe(kind);
});

test("never merges unless asked to", () => {
  expect(move({}, {}, "off")).toEqual({ kind: "wait" });
});

test("carries new commits of the pull request under it once, also when nothing merges by itself", () => {
  const behind = { base: { commit: "b", relation: "behind" } };
  const stack = { below: [] };
  const carry = move({ stack }, behind, "off");
  expect(carry).toMatchObject({ followUp: { kind: "update" }, baseCommit: "b" });
  expect(move({ stack, handled: carry.keys }, behind, "off").kind).toBe("wait");
  expect(move({}, behind, "off").kind).toBe("wait");
});
