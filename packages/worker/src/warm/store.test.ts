import { expect, test } from "vitest";
import { chooseStale } from "./store.ts";

const label = (repository, madeAt) => ({ repository, madeAt, contents: { kind: "files", warnings: [] } });

test.for([
  ["a fresh one stays", { a: label("shop", 11) }, []],
  ["an old one goes", { a: label("shop", 9) }, ["a"]],
  ["an unfinished one goes", { a: undefined }, ["a"]],
  [
    "each repository keeps its two newest",
    {
      a: label("shop", 14),
      b: label("shop", 12),
      c: label("shop", 15),
      d: label("shop", 13),
      e: label("blog", 11),
    },
    ["b", "d"],
  ],
])("%s", ([, labels, stale]) => {
  expect(chooseStale(new Map(Object.entries(labels)), 10)).toEqual(stale);
});
