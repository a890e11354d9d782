import * as fc from "fast-check";
import { expect, it } from "vitest";
import { branchName, issueOfBranch } from "./branch-name.ts";

it("names a branch for its issue's number and title", () => {
  expect(branchName({ number: 7, title: "Café: don't round twice!" })).toBe(
    "nightloom/7-cafe-dont-round-twice",
  );
  expect(branchName({ number: 7, title: "修复" })).toBe("nightloom/7-issue");
});

it("gives a short, safe name for any title, from which the number can be read", async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.string({ maxLength: 300, size: "max" }), (number, title) => {
      const branch = branchName({ number, title });
      expect(branch).toMatch(/^nightloom\/\d+(-[a-z0-9]+)+$/);
      expect(branch.length).toBeLessThan(72);
      expect(issueOfBranch(branch)).toBe(number);
    }),
  );
});
