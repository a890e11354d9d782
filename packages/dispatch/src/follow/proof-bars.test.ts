import { expect, test } from "vitest";
import { failsOwnChecks, whyUnproven } from "./proof-bars.ts";

const proof = (result, commit = "head") => ({ result, commit });
const OLD = { passed: false, oldFailures: ["old"] };

test.each([
  ["prove", proof("proven"), { passed: true }, undefined, false],
  ["prove", proof("exempt"), OLD, undefined, false],
  ["prove", proof("proven"), { passed: false }, undefined, true],
  ["prove", proof("unproven"), OLD, "it is unproven", true],
  ["prove", proof("proven", "earlier"), { passed: true }, "its last commit has no proof", false],
  ["prove", undefined, { passed: true }, "its last commit has no proof", false],
  ["test", undefined, { passed: true }, undefined, false],
  ["test", undefined, OLD, undefined, true],
])("with the step %s, the proof %j and the check %j", (kind, found, check, why, fails) => {
  const run = {
    task: { chain: { steps: [{ kind }] } },
    work: { head: "head", proof: found, checks: [{ command: "test", head: "head", ...check }] },
  };
  expect([whyUnproven(run), failsOwnChecks(run)]).toEqual([why, fails]);
});
