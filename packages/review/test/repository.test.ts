import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { outline } from "../src/context/outline.ts";
import { gatherMaterial, readCheckout, readGitChange, searchRemote } from "../src/index.ts";
import { hidePrivateFiles } from "../src/repository/hide-private-files.ts";

it.each([
  ["a.js", "const total = (a) => {\n  return a;\n};\n// total\ntotal('total');"],
  ["a.ts", "class A { total(a: number) {\n  return a;\n} }\n// total\nnew A().total(1);"],
  ["a.tsx", "function total() {\n  return <b />;\n}\n// total\n<a b={total()} />;"],
  ["a.py", "def total(a):\n  b = a\n  return b\n# total\ntotal('total')"],
  ["a.go", "package a; func total() int {\n  return 1\n}\n// total\nvar b = total()"],
  ["a.rs", "fn total() -> u8 {\n  1\n}\n// total\nfn b() { total(); }"],
  ["A.java", "class A { int total() {\n  return 1;\n}\n// total\nint b = total(); }"],
  ["A.cs", "class A { int total() {\n  return 1;\n}\n// total\nint b = total(); }"],
  ["a.c", "int *total(void) {\n  return 0;\n}\n// total\nint b() { total(); }"],
  ["a.rb", "def total(a)\n  a\nend\n# total\ntotal(1)"],
  ["a.php", "<?php function total() {\n  return 1;\n}\n// total\ntotal();"],
  ["a.sh", "total() {\n  echo 1\n}\n# total\ntotal"],
])("finds a function and its call, but no comment, in %s", async (path, text) => {
  const { definitions, uses } = await outline(path, text, ["total"]);
  expect(definitions).toContainEqual({ name: "total", from: 1, to: 3, isFunction: true, isDefault: false });
  expect(uses.map(({ line }) => line)).toEqual([1, 5]);
});

it.each([
  ["a.ts", "import { total as sum } from './cart';\nsum();"],
  ["a.js", "const { total: sum } = require('./cart');\nsum();"],
  ["a.py", "from cart import total as sum\nsum()"],
  ["a.rs", "use cart::total as sum;\nfn b() { sum(); }"],
  ["b.ts", "import sum from '../total/index.js';\nsum();"],
  ["b.js", "const sum = require('./total');\nsum();"],
])("finds a call under another name in %s", async (path, text) => {
  expect((await outline(path, text, ["total"])).uses).toContainEqual(
    expect.objectContaining({ name: "total", line: 2 }),
  );
});

it("shows the whole of a changed function, and the code that uses what changed or went", async () => {
  const filler = (name, lines) => Array.from({ length: lines }, (_, at) => `  ${name}(${at});\n`).join("");
  const cart = (head, step) =>
    `${head}\n${filler("early", 90)}  ${step}\n${filler("late", 90)}}\nfunction other() {\n${filler("far", 200)}}\n`;
  const top = createRepository(scratchFolder(), {
    "cart.js": cart("export function load() {", "read();"),
    "old.py": "def legacy():\n  pass\n",
    "job.py": "legacy()\n",
    "page.js": "import { load } from './cart.js';\nfunction draw() {\n  show(load().items);\n}\n",
    "tax.js": "export default (price) => price;\n",
    "till.js": "import withTax from './tax.js';\nfunction pay() {\n  withTax(1);\n}\n",
    "talk.js": "// load is slow\n",
    "secret/a.js": "load();\n",
  });
  rmSync(join(top, "old.py"));
  writeFiles(top, { "tax.js": "export default async (price) => price;\n" });
  writeFiles(top, { "cart.js": cart("export function load() {", "await read();") });
  const { files } = (
    await gatherMaterial(await readGitChange(top, { kind: "working-tree" }), { skip: ["secret/"] })
  ).material;

  expect([files[0].lines[0].number, files[0].lines.at(-1).number]).toEqual([1, 183]);
  const related = files.flatMap((file) => file.related.map(({ path, lines }) => [path, lines[0].text]));
  expect(related).toEqual([
    ["page.js", "function draw() {"],
    ["job.py", "legacy()"],
    ["till.js", "function pay() {"],
  ]);
});

describe("what models may look at", () => {
  const outside = writeFiles(scratchFolder(), { "a.txt": "needle outside\n" });
  const files = {
    "a.txt": "needle committed\n",
    "swapped/a.txt": "x\n",
    ".env": "needle key\n",
    ".gitignore": "ignored\n",
  };
  const top = createRepository(scratchFolder(), files);
  git(top, "switch", "-c", "topic");
  symlinkSync("ignored", join(top, "link"));
  const head = commitFiles(top, { "b.txt": "b\n" });
  git(writeFiles(top, { "a.txt": "needle staged\n" }), "add", "a.txt");
  writeFiles(top, {
    "a.txt": "needle edited\n",
    ignored: "needle ignored\n",
    "new.txt": "needle new\n",
    "state/db": "needle state\n",
  });
  rmSync(join(top, "swapped"), { recursive: true });
  symlinkSync(outside, join(top, "swapped"));
  const PATHS = [
    "a.txt",
    "new.txt",
    "ignored",
    "link",
    ".env",
    "state/db",
    "swapped/a.txt",
    ".git/config",
    join(outside, "a.txt"),
  ];
  const of = async (scope) => (await readGitChange(top, scope)).repository;

  it.each([
    ["the working tree", () => of({ kind: "working-tree", except: join(top, "state") }), ["edited", "new"]],
    ["the index", () => of({ kind: "staged" }), ["staged"]],
    ["a branch", () => of({ kind: "branch", base: "main" }), ["committed"]],
    ["a diff", () => readCheckout(top), ["edited"]],
  ])("is only what is tracked in %s", async (_, open, expected) => {
    const { read, search } = hidePrivateFiles(await open());
    const seen = (texts) => texts.join("\n").match(/(?<=needle )\w+|\[core\]/g);
    expect(seen(await Promise.all(PATHS.map(read)))).toEqual(expected);
    expect(seen((await search("needle")).map(({ text }) => text))).toEqual(expected);
    expect(await search("--help")).toEqual([]);
  });

  it("is fetched from a remote for a search", async () => {
    const { search, close } = searchRemote(async () => ({ url: `file://${top}` }), head);
    expect(await search("committed").finally(close)).toEqual([
      { path: "a.txt", line: 1, text: "needle committed" },
    ]);
  });
});
