import { expect, it } from "vitest";
import { withHeadings } from "./steps.ts";

/** Each step is its name, its attempt, and how it ended. */
const headingsOf = (text) =>
  withHeadings(
    text.split(", ").map((step) => {
      const [name, attempt, ending] = step.split(" ");
      return { name, attempt: Number(attempt), status: ending, outcome: ending };
    }),
  ).flatMap(({ name, heading }) => (heading ? `${name}: ${heading}` : []));

it.each([
  ["build 1, test 1, deliver 1 delivered", []],
  ["build 1, review 1 sent-back, deliver 2 delivered", []],
  ["build 1, deliver 1 merge-needed, merge 1, test 1, deliver 1 delivered", []],
  [
    "build 1, test 1 failed, build 2, test 2, deliver 2 delivered, build 1, review 1 sent-back, build 2",
    [
      "build: First attempt",
      "build: Attempt 2, after the test step did not pass",
      "build: Follow-up 1",
      "build: Follow-up 1, attempt 2, after the review step sent it back",
    ],
  ],
])("heads the attempts of %s", (steps, headings) => {
  expect(headingsOf(steps)).toEqual(headings);
});
