import { expect, it, vi } from "vitest";
import { shelveWork } from "./shelf.ts";

it("refuses work that is too large for the database", async () => {
  const shelf = { put: vi.fn() };
  const run = { id: "shop-1", work: { head: "b", base: { commit: "a" } } };
  const shelve = (length) => shelveWork({ shelf }, { bundle: async () => ({ length }) }, run);
  await expect(shelve(1e9 + 1)).rejects.toThrow("1001 MB when packed, and a fleet stores at most 1000 MB");
  expect(shelf.put).not.toHaveBeenCalled();
  await shelve(1e9);
  expect(shelf.put).toHaveBeenCalledOnce();
});
