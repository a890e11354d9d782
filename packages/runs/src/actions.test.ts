import { sketchRun } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { actionsOf, judgeAction } from "./actions.ts";
import { isActive } from "./view.ts";

const HEAD = "a".repeat(40);
const [MERGE, CANCEL] = [{ kind: "merge" }, { kind: "cancel" }];
const RETRY = { kind: "retry", from: "kept" };
const CHANGE = { kind: "change", request: "Rename it." };
const ANSWER = { kind: "unblock", answer: "Zero." };
const QUESTION = { kind: "blocked", cause: "question" };
const STACK = { below: [{ issue: 7 }] };
const pull = (state) => ({ pullRequest: { state } });
const asked = (action, state) => ({ actions: [{ action, commit: HEAD, stamp: "5.0", outcome: { state } }] });

function runOf(status, fields) {
  const stored = { status: typeof status === "string" ? { kind: status } : status, work: { head: HEAD } };
  return { ...sketchRun({ issue: 1, ...stored }), epoch: 5, replaced: false, ...fields };
}

it.each([
  ["a merge of what was seen", "ready", {}, MERGE, { commit: HEAD, stamp: "5.0" }, "fits"],
  ["the start of a commit", "ready", {}, MERGE, { commit: "aaaaaaa" }, "fits"],
  ["too little of a commit", "ready", {}, MERGE, { commit: "aaa" }, "has moved"],
  ["another commit", "ready", {}, MERGE, { commit: "b".repeat(40) }, "moved from bbbbbbbb to aaaaaaaa"],
  ["a first commit since", QUESTION, {}, CANCEL, { commit: "" }, "moved from no commit"],
  ["a merge of a draft", "undecided", {}, MERGE, {}, "is a draft"],
  ["a merge during a follow-up", "running", pull("open"), MERGE, {}, "is running"],
  ["a merge into the branch under it", "ready", { stack: STACK }, MERGE, {}, "merge #7 first"],
  ["a change in a stack", "ready", { stack: STACK }, CHANGE, {}, "fits"],
  [
    "a change in a held stack",
    "ready",
    { stack: { ...STACK, held: { reason: "Closed." } } },
    CHANGE,
    {},
    "held",
  ],
  ["a merge after a retry", "ready", { retry: "kept" }, MERGE, {}, "A new run"],
  ["a change to an undecided draft", "undecided", {}, CHANGE, {}, "fits"],
  ["a change to a given-up draft", "given-up", {}, CHANGE, {}, "Retry it"],
  ["a change after the merge", "done", pull("merged"), CHANGE, {}, "is merged"],
  ["a retry after the merge", "done", pull("merged"), RETRY, {}, "File a new issue"],
  ["a retry of a replaced run", "failed", { replaced: true }, RETRY, {}, "replaced"],
  ["a double click", "ready", asked(MERGE, "waiting"), MERGE, { stamp: "5.0" }, "repeats"],
  ["a command given twice", "ready", asked(MERGE, "waiting"), MERGE, {}, "repeats"],
  ["a late second click", "ready", asked(MERGE, "refused"), MERGE, { stamp: "5.0" }, "repeats"],
  ["a new try after a refusal", "ready", asked(MERGE, "refused"), MERGE, { stamp: "5.1" }, "fits"],
  ["a change beside a merge", "ready", asked(MERGE, "waiting"), CHANGE, {}, "still waits"],
  [
    "another tab's retry",
    "failed",
    asked(RETRY, "done"),
    { ...RETRY, from: "fresh" },
    { stamp: "5.0" },
    "changed",
  ],
  ["an answer to an earlier question", QUESTION, {}, ANSWER, { stamp: "2.0" }, "has changed since"],
  ["a cancellation of a run that went on", "running", {}, CANCEL, { stamp: "2.0" }, "fits"],
])("judges %s", (_, status, fields, action, seen, expected) => {
  const verdict = judgeAction(runOf(status, fields), action, seen);
  expect(verdict.reason ?? verdict.kind).toContain(expected);
});

it("keeps a run in the passes while an action waits, and leaves none waiting on a replaced run", () => {
  expect(isActive(runOf("done", { ...pull("merged"), ...asked(MERGE, "waiting") }))).toBe(true);
  expect(isActive(runOf("done", { ...pull("merged"), ...asked(MERGE, "done") }))).toBe(false);
  const stateAfter = (action) =>
    actionsOf(runOf("ready", { replaced: true, ...asked(action, "waiting") }))[0].outcome.state;
  expect([RETRY, MERGE].map(stateAfter)).toEqual(["done", "refused"]);
});
