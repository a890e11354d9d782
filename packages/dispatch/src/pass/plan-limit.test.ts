import { expect, test } from "vitest";
import { planLimitOf } from "./plan-limit.ts";

const [own, pi] = [{ use: "claude", login: "own" }, { use: "pi" }];
const plan = { kind: "plan", role: "planner", gate: "text" };
const build = { kind: "build", role: "builder", gate: "change" };
const review = { kind: "review", role: "reviewer" };

test.each([
  ["its agent's plan is used up", { agent: own }, undefined, true],
  ["a role's plan is", { agent: pi, roleAgents: { builder: own } }, undefined, true],
  [
    "other agents do all its steps",
    { agent: own, roleAgents: { planner: pi, builder: pi } },
    undefined,
    false,
  ],
  ["that role's step is done", { agent: pi, roleAgents: { planner: own } }, [build, review], false],
  ["that role's step is to come", { agent: pi, roleAgents: { builder: own } }, [plan, build], true],
  ["only its review is left", { agent: own }, [review], false],
])("when %s", (_, settings, todo, isHeld) => {
  const task = { chain: { steps: [plan, build, review] } };
  const entry = { of: { settings }, task, resumes: todo !== undefined, previous: { agenda: { todo } } };
  expect(planLimitOf(entry, { claude: 2000 }, 1000)).toEqual(isHeld ? { until: 2000 } : undefined);
  expect(planLimitOf(entry, { claude: 2000 }, 2000)).toBeUndefined();
});
