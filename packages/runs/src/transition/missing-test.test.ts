import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { transition } from "../transition.ts";

const limits = { attempts: 1, continuations: 0, followUps: 2 };
const after = (run, ...events) =>
  events.reduce((last, event) => transition(last, event, { limits, now: 0 }), run);
const steps = [{ kind: "build", role: "builder", gate: "change" }, { kind: "test" }, { kind: "prove" }];
const base = { ref: "main", commit: "base" };

const finished = { kind: "agent-finished", note: "" };
const passed = { kind: "passed" };
const committed = (head) => ({ kind: "committed", commit: { base, head, parents: ["base"], files: ["a"] } });
const untested = { kind: "proved", proof: { result: "unproven" }, testRequest: "Add a test." };
const sentBack = [finished, passed, untested];

test.each([
  ["goes back for a test, with no attempt to spare", sentBack, "running build first"],
  ["goes back only once", [...sentBack, committed("second"), ...sentBack], "running deliver second"],
  [
    "does not go back when no test is needed",
    [{ ...finished, noTestNeeded: "A name." }, passed, untested],
    "running deliver first",
  ],
  [
    "does not go back for another doubt",
    [finished, passed, { ...untested, testRequest: undefined }],
    "running deliver first",
  ],
  [
    "outlives a test that fails",
    [...sentBack, committed("second"), finished, { kind: "rejected", by: "checks" }],
    "running test first",
  ],
  ["outlives the budget", [...sentBack, committed("second"), { kind: "budget-spent" }], "running test first"],
  ["outlives the time limit", [...sentBack, committed("second"), { kind: "stopped" }], "running test first"],
  [
    "is brought back only once",
    [...sentBack, { kind: "budget-spent" }, { kind: "budget-spent" }],
    "failed none first",
  ],
])("a change with no failing test %s", (_, events, expected) => {
  const start = after(
    sketchRun({ issue: 1, chain: { name: "own", steps }, attempts: [{}] }),
    { kind: "taken", conductor: "a", host: { machine: "a" }, hasCopy: true },
    passed,
    committed("first"),
  );
  const { status, agenda, work } = after(start, ...events);
  expect(`${status.kind} ${agenda.todo[0]?.kind ?? "none"} ${work.head}`).toBe(expected);
});
