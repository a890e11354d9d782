import { expect, it } from "vitest";
import { isShortWait } from "./short-wait.ts";

it.each([
  [{ reason: "no-model", until: 180_000 }, true, true],
  [{ reason: "parked", until: 5000 }, true, true],
  [{ reason: "no-model", until: 3_600_000 }, true, false],
  [{ reason: "no-model" }, true, false],
  [{ reason: "budget", until: 5000 }, true, false],
  [{ reason: "parked", until: 5000 }, false, false],
])("takes the hold %j, with trouble that passes: %s, for a short wait: %s", (hold, passing, expected) => {
  expect(isShortWait([hold], [{}, { passing }], 0)).toBe(expected);
});
