import { expect, it } from "vitest";
import { nextPoolMove } from "./share-pool.ts";

const [OLD, NEW, OTHER] = ["acme/old\n", "acme/new\n", "acme/other\n"];

it.each([
  ["gives the first machine's pool to the fleet", { here: OLD }, "publish"],
  ["gives the fleet's pool to a machine that joins", { here: OTHER, shared: OLD }, "adopt"],
  ["gives it to a machine whose file is gone", { shared: OLD, agreed: OLD }, "adopt"],
  ["passes on an edit that was made here", { here: NEW, shared: OLD, agreed: OLD }, "publish"],
  ["takes an edit that was made elsewhere", { here: OLD, shared: NEW, agreed: OLD }, "adopt"],
  ["neither spreads nor overwrites a mistake", { here: "acme/new ceil:x", shared: NEW, agreed: OLD }, "none"],
  ["does not spread an emptied file", { here: "", shared: OLD, agreed: OLD }, "none"],
])("%s", (_name, texts, move) => {
  expect(nextPoolMove({ here: undefined, shared: undefined, agreed: undefined, ...texts })).toBe(move);
});
