import { expect, it } from "vitest";
import { readTag, writeTag } from "./review-tag.ts";

const question = { material: { subject: "pull request #1 at abc" }, council: { critic: false } };

it.each([{ verdict: "ship" }, { verdict: "fix", gravest: "blocker" }])("gives back %j", (ruling) => {
  expect(readTag(question, writeTag(question, ruling))).toEqual(ruling);
});

it("gives nothing for other material, other settings, an undecided review or no tag", () => {
  const tag = writeTag(question, { verdict: "ship" });
  expect(readTag({ ...question, material: { subject: "pull request #1 at def" } }, tag)).toBeUndefined();
  expect(readTag({ ...question, council: { critic: true } }, tag)).toBeUndefined();
  expect(readTag(question, writeTag(question, { verdict: "undecided" }))).toBeUndefined();
  expect(readTag(question)).toBeUndefined();
});
