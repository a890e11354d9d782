import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parsePool } from "./parse-pool.ts";
import { writePool } from "./write-pool.ts";

const slotsOf = (text: string) => parsePool(text).slots;

const piece = fc.constantFrom(
  ...[
    "a/b",
    "a/c:free",
    "D/e/f",
    " 2",
    "\tCEIL:3",
    " c:x",
    " b:k",
    " # note",
    "[fallback]",
    "# --- fallback ---",
  ],
  ...["\n", "\n", "\n", "\r\n", "\r", " ", "\uFEFF", "# exclude-provider: a", "# refreshed 2026-01-01"],
);
const file = fc
  .array(fc.oneof({ arbitrary: piece, weight: 9 }, fc.string()), { maxLength: 30 })
  .map((parts) => parts.join(""));

it("writes what was parsed as the same text", async () => {
  await fc.assert(
    fc.property(file, (text) => writePool(text, slotsOf(text)) === text),
    { numRuns: 1000 },
  );
});

it("writes any slots into any valid file so that they are read back", async () => {
  const valid = file.filter((text) => parsePool(text).problems.length === 0);
  await fc.assert(
    fc.property(valid, file.map(slotsOf), (text, slots) => {
      const read = parsePool(writePool(text, slots, { date: "2026-02-02" }));
      expect(new Set(read.slots)).toEqual(new Set(slots));
      expect(read).toMatchObject({ problems: [], excludedProviders: parsePool(text).excludedProviders });
    }),
  );
});

it("changes only the lines that it must, in the file's own line ends", () => {
  const text =
    "\uFEFF# mine\r\na/keep\t2  CEIL:4 # why\r\na/drop # paid for\r\na/edit # slow\r\n\r\n[fallback]\r\nl/m";
  const slots = slotsOf("a/keep 2 ceil:4\na/edit 3\nb/new c:9000\n[fallback]\nl/m\nl/n");
  expect(writePool(text, slots)).toBe(
    "\uFEFF# mine\r\na/keep\t2  CEIL:4 # why\r\n# (slot removed) # paid for\r\na/edit 3 # slow\r\nb/new c:9000\r\n\r\n[fallback]\r\nl/m\r\nl/n\r\n",
  );
});

it("adds the date only with another change, and then keeps it on one line", () => {
  expect(writePool("a/b\n", slotsOf("a/b"), { date: "2026-01-01" })).toBe("a/b\n");
  const first = writePool("a/b\n", slotsOf("a/c"), { date: "2026-01-01" });
  expect(writePool(first, slotsOf("a/c"), { date: "2026-01-02" })).toBe("# refreshed 2026-01-02\na/c\n");
});
