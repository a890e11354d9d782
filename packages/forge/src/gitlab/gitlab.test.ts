import * as fc from "fast-check";
import { expect, it } from "vitest";
import { recogniseForge } from "../registry.ts";
import { hunkUpTo } from "./hunk.ts";
import { findMergeBlocker } from "./merge-blocker.ts";
import { parseProjectAddress } from "./project-address.ts";
import { disarm, restore } from "./quick-actions.ts";

it.each([
  ["https://gitlab.com/a/b/c/shop.git/", undefined, "a/b/c/shop", "https://gitlab.com/api/v4"],
  [" git@gitlab.com:a/b/shop.git ", undefined, "a/b/shop", "https://gitlab.com/api/v4"],
  ["ssh://git@git.example:2222/a/shop", undefined, "a/shop", "https://git.example/api/v4"],
  ["http://git.example:8080/a/shop/-/issues/3", undefined, "a/shop", "http://git.example:8080/api/v4"],
  ["https://x.example/git/a/shop", "https://x.example/git/api/v4/", "a/shop", "https://x.example/git/api/v4"],
  ["git@x.example:a/shop.git", "https://x.example/git/api/v4", "a/shop", "https://x.example/git/api/v4"],
])("finds the project in %j", (url, apiUrl, path, root) => {
  expect(parseProjectAddress(url, apiUrl)).toMatchObject({ path, root });
});

it("recognises gitlab.com, and refuses an address with no project", () => {
  expect(recogniseForge("git@gitlab.com:a/b/c.git")).toBe("gitlab");
  expect(() => parseProjectAddress("https://gitlab.com/group", undefined)).toThrow("GROUP/NAME");
});

it("leaves no line that begins with a quick action, and can be undone", () => {
  const piece = fc.constantFrom("/merge", "/CLOSE", "/", "\n", "\r", " ", "\t", "\0", "```", "a", "\u2028");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      expect(disarm(text).replaceAll("\r", "")).not.toMatch(/^[\s\0]*\/\w/m);
      expect(restore(disarm(text))).toBe(text.replace(/\r\n?/g, "\n"));
    }),
    { seed: 1, numRuns: 500 },
  );
});

const DIFF = "@@ -1,2 +1,2 @@\n a\n-b\n+c\n@@ -9 +9,2 @@\n x\n+y\n";
it.each([
  [{ new_line: 10 }, "@@ -9 +9,2 @@\n x\n+y"],
  [{ old_line: 2 }, "@@ -1,2 +1,2 @@\n a\n-b"],
  [{ old_line: 5, new_line: 5 }, ""],
])("cuts the hunk at %j", (position, hunk) => {
  expect(hunkUpTo(DIFF, position)).toBe(hunk);
});

const status = (detailed_merge_status) => ({ request: { detailed_merge_status } });
it.each([
  [{}, undefined],
  [{ target: { protected: true, developers_can_merge: true } }, undefined],
  [{ target: { name: "main", protected: true } }, "Developers may not merge into main"],
  [status("not_approved"), "needs an approval"],
  [status("a_later_rule"), "a_later_rule"],
  [status(undefined), "unknown"],
  [status("need_rebase"), "up to date"],
  [{ method: "rebase" }, "do not allow the method rebase"],
  [{ method: "rebase", project: { merge_method: "ff" } }, undefined],
  [{ method: "squash", project: { squash_option: "never" } }, "do not allow the method squash"],
])("merges only what a Developer could: %j", (facts, detail) => {
  const plain = { ...status("mergeable"), project: { merge_method: "merge" }, target: {}, objectors: [] };
  expect(findMergeBlocker({ ...plain, ...facts })?.detail).toEqual(detail && expect.stringContaining(detail));
});
