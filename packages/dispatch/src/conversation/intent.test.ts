import { expect, test } from "vitest";
import { plainIntent, readIntents, saysWait } from "./intent.ts";

test.each([
  ["/nightloom thanks", "request"],
  ["/nightloom hold the lock while writing", "request"],
  ["/nightloom merge these two loops", "request"],
  [" /Nightloom HOLD\r\n", "hold"],
  ["/nightloom merge", "release"],
  ["OK to merge now.", "release"],
  ["/nightloom go ahead and merge it", "release"],
  ["OK, merge it now", "release"],
  ["Merge the two loops", undefined],
  ["LGTM, thanks!", "talk"],
  ["OK to merge once it has a test", undefined],
  ["Thanks, but rename it", undefined],
  ["/nightloomer", undefined],
])("without a model, %j is %s", (body, intent) => {
  expect(plainIntent(body)).toBe(intent);
});

test.each([
  ["Do not merge this yet", true],
  ["Please don’t merge until Monday", true],
  ["Hold off on merging", true],
  ["Please hold off until I have tried it", true],
  ["Do **not** merge this while the release is open", true],
  ["DO NOT MERGE - the API may change", true],
  ["This is not ready to merge.", true],
  ["Hold off the timer during a retry", false],
  ["The lists should not be merged in place", false],
  ["Do not merge the two functions", false],
  ["> Do not merge this yet\n\nWhy?", false],
])("%j holds a merge: %s", (body, holds) => {
  expect(saysWait(body)).toBe(holds);
});

test.each([
  ["1: talk\n2: hold, request", 2, [["talk"], ["hold", "request"]]],
  ["**2.** `Talk`", 2, [[], ["talk"]]],
  ["talk", 1, [["talk"]]],
  ["1: not talk", 1, [[]]],
  ["Done.", 1, [[]]],
])("reads the reply %j", (reply, count, intents) => {
  expect(readIntents(reply, count)).toEqual(intents);
});
