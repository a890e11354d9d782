import { expect, it } from "vitest";
import { isPassing } from "./passing.ts";

const MINUTE = 60_000;

it.each([
  ["a limit that resets in minutes", { kind: "rate-limit", until: 10 * MINUTE }, true],
  ["a pause that has just ended", { until: -1000, since: -5000 }, true],
  ["a pause that ended long ago", { until: -60 * MINUTE, since: -61 * MINUTE }, false],
  ["an empty account", { kind: "quota", until: 15 * MINUTE }, false],
  ["a refused key", { kind: "auth" }, false],
  ["a server that keeps failing", { strikes: 9 }, false],
])("takes %s (%j) for passing: %s", (_, fields, expected) => {
  const cooldown = { kind: "server", strikes: 1, since: 0, until: MINUTE, ...fields };
  expect(isPassing({ model: "a/one" }, new Map([["slot:a/one", { cooldown }]]), 0)).toBe(expected);
});
