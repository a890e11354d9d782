import { expect, test } from "vitest";
import { withFlags } from "./with-flags.ts";

test.each([
  ['Run "conductor run".', 'Run "conductor run --config $1.yaml".'],
  [
    "`pool refresh --dry-run` or `conductor plan`",
    "`pool refresh --dry-run --config $1.yaml` or `conductor plan --config $1.yaml`",
  ],
  ["`conductor retry 7 --config $1.yaml`", "`conductor retry 7 --config $1.yaml`"],
  ['No conductor is running, and "pool is empty".', 'No conductor is running, and "pool is empty".'],
])("%s", (message, expected) => {
  expect(withFlags(message, " --config $1.yaml")).toBe(expected);
});
