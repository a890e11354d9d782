import { expect, it } from "vitest";
import { explainTally, listCaveats } from "./wording.ts";

it("names each file that was not shown once, the unread ones first", () => {
  const skipped = [
    { path: "yarn.lock", reason: "lock file" },
    { path: "a.min.js", reason: "generated" },
  ];
  const unread = [{ path: "a.min.js", reason: "skipped as generated" }];
  expect(listCaveats({ degradations: [], seats: [], uncovered: [], skipped, unread, dismissed: 0 })).toEqual([
    "not read by any seat: a.min.js (skipped as generated)",
    "skipped yarn.lock (lock file)",
  ]);
});

it.each([
  [{ status: "contested", stands: true }, "A blocker stands on a tie"],
  [{ status: "contested", stands: false }, "Only a blocker stands on a tie"],
  [{ status: "singleton", stands: true }, "no judge voted on it. It stands"],
  [{ status: "singleton", votes: [{}] }, "the judges could not settle it. A small finding"],
  [
    { status: "confirmed", authors: ["a", "b", "c"] },
    "3 reviewers found it independently, and no vote was needed",
  ],
  [
    { status: "confirmed", severity: "minor", reports: [{ severity: "blocker" }] },
    "first reported as blocker",
  ],
])("explains %j", (finding, words) => {
  expect(explainTally({ authors: ["a"], votes: [], reports: [], ...finding })).toContain(words);
});
