import { expect, test } from "vitest";
import { planRound, writeReplies } from "./review-round.ts";

const above = [{ author: "us", body: "Off by one<!-- HIDDEN -->" }, { author: "passerby" }];
const inline = {
  thread: "7",
  path: "a.js",
  side: "old",
  line: 9,
  startLine: 8,
  outdated: true,
  hunk: "@@ -8 +8 @@\n-old",
  above,
};
const remarks = [
  { id: "1", author: "ann", body: "Keep this", inline },
  {
    id: "2",
    author: "bo",
    body: "Agreed",
    inline: { ...inline, above: [...above, { author: "ann", body: "Keep this" }] },
  },
  { id: "3", author: "ann", body: "Add a test" },
];

test("gives the agent each thread once, with its place, its hunk and what was said above", () => {
  const { request, threads } = planRound(remarks);
  expect(request).toMatch(
    /`a.js:8-9` \(the old side.*changed since.*-old.*Off by one\n.*passerby.*left out.*Keep this.*Agreed.*Comment 2/s,
  );
  expect(request.match(/Keep this/g)).toHaveLength(1);
  expect(threads.map(({ id }) => id)).toEqual(["2", "3"]);
});

test("leaves what does not fit for the next round", () => {
  const many = Array.from({ length: 100 }, (_, id) => ({ id, author: "ann", body: "x".repeat(60_000) }));
  const { request, taken } = planRound(many);
  expect([request.length < 65_000, taken.length]).toEqual([true, 7]);
});

test.each([
  [
    ["**REPLY 2:** Added.\n\nIt rounds once.", "REPLY 2:\nAdded two."],
    { kind: "pushed", commit: "abc" },
    ["Pushed abc.\n\nIt rounds once.", "Pushed abc.\n\nAdded two."],
  ],
  [
    ["REPLY 1: Done!"],
    { kind: "unchanged" },
    ["Nothing was changed.\n\nDone!", "Nothing was changed.\n\nThe agent gave no reply to this."],
  ],
  [
    ["REPLY 1: Done!"],
    { kind: "stopped", reason: "No attempt is left." },
    Array(2).fill("This was not done. No attempt is left."),
  ],
])("after %j and %j, each thread hears what is true", (said, ending, replies) => {
  expect(writeReplies({ threads: planRound(remarks).threads, said }, ending)).toEqual(replies);
});
