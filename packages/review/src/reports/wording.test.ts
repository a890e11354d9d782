import { expect, it } from "vitest";
import { listCaveats } from "./wording.ts";

it("counts every finding that was set aside, and names each place once", () => {
  const setAside = [3, 3, 4].map((line) => ({ file: "gone.js", line }));
  expect(listCaveats({ degradations: [], seats: [], uncovered: [], skipped: [], setAside })).toEqual([
    "3 findings set aside for pointing at nothing in the material: gone.js:3, gone.js:4",
  ]);
});
