import { expect, test } from "vitest";
import { doneKey, readConversation, sortedKey } from "./remarks.ts";

/** Each line is a body, what the model said of it, and more fields. */
function read(...lines) {
  const remarks = lines.map(([body, , more], at) => ({
    id: `${at}`,
    version: `v${at}`,
    author: "ann",
    body,
    ...more,
  }));
  const handled = remarks.flatMap((remark, at) => [
    ...(lines[at][1] ? [sortedKey(remark, lines[at][1])] : []),
    ...(remark.done ? [doneKey(remark)] : []),
  ]);
  const { unsorted, requests, heldBy, release } = readConversation({ handled }, remarks);
  return { unsorted: unsorted.length, requests: requests.length, heldBy, release };
}
const NOTHING = { unsorted: 0, requests: 0, heldBy: undefined, release: undefined };
const HOLD = ["Wait for the release", ["hold"]];
const reply = { bot: true, inline: { above: [{ author: "ann" }, { author: "us" }] } };

test.each([
  ["a new remark", [["Hm"]], { unsorted: 1 }],
  ["talk", [["After lunch", ["talk"]]], {}],
  ["what cannot be told", [["Hm", []]], { requests: 1 }],
  ["the same in an approval", [["Hm", [], { approves: true }]], { release: "v0" }],
  ["a request in an approval", [["Rename it", ["request"], { approves: true }]], { requests: 1 }],
  ["a request that was dealt with", [["Rename it", ["request"], { done: true }]], {}],
  ["a request that a later turn was given", [["Rename it", ["request"], { heard: "late" }]], {}],
  ["a hold", [HOLD], { heldBy: "ann" }],
  ["a hold that the model missed", [["Do not merge this yet", ["talk"]]], { heldBy: "ann" }],
  ["a hold from before the run", [["/nightloom hold", undefined, { heard: "early" }]], { heldBy: "ann" }],
  ["a hold and a go-ahead", [HOLD, ["/nightloom merge", undefined, { author: "bo" }]], { release: "v1" }],
  ["a hold after a go-ahead", [["/nightloom merge"], HOLD], { heldBy: "ann", release: "v0" }],
  [
    "a hold and another's approval",
    [HOLD, ["", undefined, { author: "bo", approves: true }]],
    { heldBy: "ann", release: "v1" },
  ],
  ["a bot's go-ahead", [HOLD, ["/nightloom merge", undefined, { bot: true }]], { heldBy: "ann" }],
  ["a bot's answer to our reply", [["Still wrong", undefined, reply]], {}],
])("%s", (_, lines, expected) => {
  expect(read(...lines)).toEqual({ ...NOTHING, ...expected });
});
