import * as fc from "fast-check";
import { expect, test } from "vitest";
import { defineChains } from "../chains/define-chains.ts";
import { firstSteps } from "../chains/sequence.ts";
import { advance } from "./advance.ts";

const chains = defineChains({});
const limits = { attempts: 3, continuations: 2 };

function runOf(name, fields = {}) {
  const chain = chains.get(name);
  const used = { attempts: 0, failures: 0, continuations: 0, followUps: 0, breaks: 0 };
  return {
    state: "running",
    task: { chain },
    todo: firstSteps(chain.steps),
    used,
    head: "h",
    files: ["a"],
    attempts: [{}],
    reviews: [],
    ...fields,
  };
}
const after = (run, outcome) => ({ ...run, ...advance(run, outcome, limits, 0) });
const at = (run, kind) => ({
  ...run,
  todo: run.todo.slice(run.todo.findIndex((step) => step.kind === kind)),
});
const rejected = (by) => ({ kind: "rejected", by, reason: "No.", feedback: "Mend it." });
const kinds = ({ todo }) => todo.map(({ kind }) => kind).join(" ");

test.each([
  ["simple-sdlc", "review", "review", "build test review document deliver"],
  ["plan-build-test-quality", "quality", "checks", "build test quality deliver"],
  ["quality", "quality", "checks", "build quality deliver"],
  ["plan-build", "plan", "agent", "plan build deliver"],
])("in %s, a rejection at %s goes back to the right step", (name, step, by, todo) => {
  expect(kinds(after(at(runOf(name), step), rejected(by)))).toBe(todo);
});

test("a follow-up mends and judges, but neither plans nor documents again", () => {
  const run = at(runOf("simple-sdlc", { errand: "CI failed." }), "test");
  expect(kinds(after(run, rejected("checks")))).toBe("build test review deliver");
});

test.each([
  ["fix", "running", "deliver"],
  ["ship", "failed", "build test review deliver"],
])("with no attempt left and a last verdict of %s, the run is %s", (verdict, state, todo) => {
  const run = at(runOf("build-test-review", { reviews: [{ head: "h", verdict }] }), "build");
  const next = after({ ...run, used: { ...run.used, attempts: 2 } }, rejected("agent"));
  expect([next.state, kinds(next)]).toEqual([state, todo]);
});

test("whatever happens, a run keeps to its limits, and only judged work counts against it", async () => {
  const outcome = fc.constantFrom(
    { kind: "passed" },
    rejected("agent"),
    rejected("checks"),
    { kind: "stopped", reason: "" },
    { kind: "parked", cause: "outage", reason: "" },
    { kind: "broken", reason: "" },
    { kind: "blocked", cause: "question", reason: "" },
  );
  await fc.assert(
    fc.property(fc.constantFrom(...chains.keys()), fc.array(outcome, { maxLength: 30 }), (name, outcomes) => {
      let run = runOf(name);
      for (const next of outcomes) {
        if (run.state === "failed" || run.todo.length === 1) break;
        const before = run;
        run = after({ ...run, state: "running" }, next);
        expect(run.used.attempts - before.used.attempts).toBe(Number(next.kind === "rejected"));
        expect(run.used.failures - before.used.failures).toBe(Number(next.by === "checks"));
        expect(run.used.continuations).toBeLessThanOrEqual(limits.continuations);
        expect(run.used.attempts < limits.attempts || run.state === "failed").toBe(true);
        expect(run.todo.at(-1).kind).toBe("deliver");
      }
    }),
  );
});
