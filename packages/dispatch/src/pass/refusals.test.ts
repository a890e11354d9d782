import { transition } from "@nightloom/runs";
import { sketchRun } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { holdRefused, retryRefused } from "./refusals.ts";

const running = { kind: "running", conductor: "c" };
const rules = { limits: { attempts: 2, continuations: 2, followUps: 2 }, now: 0 };
const refusal = { kind: "blocked", cause: "refused", reason: "No." };
const refused = transition(sketchRun({ repo: "shop", status: running, updatedAt: 100 }), refusal, rules);

test("holds what would start in that repository alone, until the refused run gets through", () => {
  const entries = [
    { repo: "shop", issue: 1, task: {}, previous: refused },
    { repo: "shop", issue: 2, task: {} },
    { repo: "other", issue: 3, task: {} },
  ];
  const heldAfter = (event) => {
    const run = transition({ ...refused, status: running }, event, rules);
    return holdRefused(entries, [run]).holds.map(({ issue }) => issue);
  };
  expect(heldAfter(refusal)).toEqual([2]);
  expect(heldAfter({ kind: "passed" })).toEqual([2]);
  expect(heldAfter({ kind: "prepared", branch: "b" })).toEqual([]);
  expect(heldAfter({ kind: "delivered", pullRequest: { state: "open" } })).toEqual([]);
  expect(heldAfter({ kind: "cancelled", cause: "by-user" })).toEqual([]);
});

test.each([
  ["nothing has changed", [], 50, undefined],
  ["the conductor has started since", [], 150, "unblocked"],
  ["another run has pushed since", [{ repo: "shop", pullRequest: { pushedAt: 120 } }], 50, "unblocked"],
  ["that was elsewhere", [{ repo: "other", pullRequest: { pushedAt: 120 } }], 50, undefined],
])("when %s", (_name, others, startedAt, event) => {
  expect(retryRefused(refused, others, startedAt)?.kind).toBe(event);
});
