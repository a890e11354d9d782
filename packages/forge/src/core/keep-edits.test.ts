import * as fc from "fast-check";
import { expect, it } from "vitest";
import { describeText, keepEdits } from "./keep-edits.ts";

const text = (...paragraphs) => ({ title: "T", body: paragraphs.join("\n\n") });
const FIRST = text("Why", "## Evidence", "ran on 1");
const SECOND = text("Why, now", "## Evidence", "ran on 2");

it.each([
  ["nothing", FIRST, SECOND, false],
  ["only line ends", { ...FIRST, body: FIRST.body.replaceAll("\n", "\r\n") }, SECOND, false],
  ["a note on top", text("Note", FIRST.body), text("Note", SECOND.body), false],
  ["a section at the end", text(FIRST.body, "## Mine", "Note"), text(SECOND.body, "## Mine", "Note"), false],
  ["our words", text("Better", "## Evidence", "ran on 1"), text("Better", "## Evidence", "ran on 2"), true],
  ["a section, by deleting it", text("Why"), text("Why, now"), true],
  ["the title", { ...FIRST, title: "Mine" }, { ...SECOND, title: "Mine" }, false],
])("where a person changed %s", (_, current, expected, outdated) => {
  const update = keepEdits(describeText(FIRST), current, SECOND);
  expect(update).toMatchObject({ ...expected, outdated });
  expect(keepEdits(update.written, update, SECOND)).toEqual(update);
});

it("leaves alone a text of which it has no record", () => {
  expect(keepEdits(undefined, FIRST, SECOND)).toMatchObject({ ...FIRST, outdated: true });
});

it("replaces all of an untouched text, and never loses a person's paragraph", () => {
  const ours = fc.subarray(["a", "b", "## One", "c", "d", "## Two", "e", "<details>", "f"], { minLength: 1 });
  const property = fc.property(
    ours,
    fc.array(ours, { minLength: 1, maxLength: 3 }),
    fc.nat(9),
    (first, later, at) => {
      const written = describeText(text(...first));
      expect(keepEdits(written, text(...first), text(...later[0])).body).toBe(text(...later[0]).body);
      let update = { ...text(...first.toSpliced(at, at % 2, "MINE")), written };
      for (const next of later) update = keepEdits(update.written, update, text(...next));
      expect(update.body).toContain("MINE");
    },
  );
  fc.assert(property, { seed: 20, numRuns: 500 });
});
