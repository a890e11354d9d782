import { rmSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder } from "@nightloom/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openMirror } from "../git/mirror.ts";
import { inspectChange } from "./inspect-change.ts";
import { createKeyScanner } from "./scan-keys.ts";

type Files = Record<string, string>;

async function inspect(before: Files, after: Files, secrets: string[] = []) {
  const url = createRepository(scratchFolder(), before);
  const base = git(url, "rev-parse", "HEAD");
  for (const path of Object.keys(before)) rmSync(join(url, path));
  const head = commitFiles(url, after);
  const env = { PATH: process.env.PATH };
  const mirror = await openMirror({ folder: join(url, ".git"), remote: () => ({ url }), env });
  return inspectChange(mirror, { base, head }, { secrets });
}

const cases = (...names: string[]) => names.map((name) => `it("${name}", () => {});\n`).join("");

test("lists tests that are removed, commented out, or renamed out of the suite", async () => {
  const { deletedTests } = await inspect(
    {
      "my cart.test.js": cases("adds", "sums", "rounds"),
      "tests/test_tax.py": "def test_tax():\n  pass\n",
      "a_test.go": "func TestA(t *testing.T) {}\n",
      "src/lib.rs": "fn a() {}\n#[test]\nfn b() {}\n",
    },
    {
      "my cart.test.js": `${cases("adds")}// ${cases("rounds")}`,
      "a_test.go.off": "func TestA(t *testing.T) {}\n",
      "src/lib.rs": "fn a() {}\n",
    },
  );
  expect(deletedTests).toEqual([
    { path: "a_test.go", detail: "renamed to a_test.go.off, which is not a test file" },
    { path: "my cart.test.js", line: 2, detail: "sums" },
    { path: "my cart.test.js", line: 3, detail: "rounds" },
    { path: "src/lib.rs", line: 2, detail: "#[test]" },
    { path: "tests/test_tax.py", detail: "the whole file" },
  ]);
});

test("lists nothing when tests only move or change, or when other code says skip", async () => {
  const found = await inspect(
    {
      "a.test.js": `${cases("adds", "sums")}it.skip("old");\n`,
      "b.test.js": cases("rounds"),
      "test/data.json": "{}",
    },
    {
      "a.test.js": `it("adds", async () => {});\n  it.skip("old");\n${cases("rounds")}`,
      "c.test.js": cases("sums", "x", "y", "z"),
      "page.js": "query({ skip: true });\n",
    },
  );
  expect(found).toEqual({ deletedTests: [], skippedTests: [], keys: [], held: [] });
});

test("lists each way to skip a test", async () => {
  const skips = [
    'it.skip("a")',
    'describe.only("a")',
    'xit("a")',
    'test("a", { skip: true })',
    "@pytest.mark.skip",
    "t.Skip()",
    "#[ignore]",
    "@Disabled",
  ];
  const { skippedTests } = await inspect({ "test/a.js": "\n" }, { "test/a.js": `\n${skips.join("\r\n")}` });
  expect(skippedTests).toEqual(skips.map((detail, at) => ({ path: "test/a.js", line: at + 2, detail })));
});

test("finds added keys without repeating them, and lets placeholders and removals pass", async () => {
  const token = `ghp_${"aB3".repeat(12)}`;
  const found = await inspect(
    { old: `${token.replace("a", "z")}\n` },
    {
      "a.test.js": `it.skip("${token}");\npassword = "dummy-password"\n`,
      "README.md": `ghp_${"x".repeat(36)} task-${"a".repeat(40)}\n`,
    },
    ["dummy-password", "1"],
  );
  expect(found.keys).toEqual([
    { path: "a.test.js", line: 1, detail: "a GitHub token" },
    { path: "a.test.js", line: 2, detail: "one of the conductor's own secrets" },
  ]);
  expect(JSON.stringify(found)).not.toContain(token);
});

test("finds keys in binary, generated and UTF-16 files, but not those that were there or only moved", async () => {
  const [old, moved, fresh] = ["a", "b", "c"].map((letter) => `ghp_${`${letter}B3`.repeat(12)}`);
  const pem = (body) => `-----BEGIN PRIVATE KEY-----\n${body.repeat(200)}\n`;
  const { keys } = await inspect(
    { kept: `${old}\n`, from: `${moved}\n`, pem: pem("A"), ".gitattributes": "* -diff\n" },
    {
      kept: `more\n${old}\n`,
      to: `${moved}\n`,
      pem: pem("A") + pem("B"),
      "a.bin": `name\0${fresh}\0`,
      "a.generated.js": `\n"${fresh}"`,
      wide: [...`key=${fresh}\n`].join("\0"),
    },
  );
  expect(keys.map(({ path, line }) => `${path}:${line}`)).toEqual([
    "a.bin:1",
    "a.generated.js:2",
    "pem:3",
    "wide:1",
  ]);
});

test("finds a key once and on its line, wherever the pieces of its file are cut", () => {
  const token = `ghp_${"aB3".repeat(12)}`;
  const property = fc.property(
    fc.integer({ min: 16_000, max: 17_000 }),
    fc.integer({ min: 1, max: 3000 }),
    (lines, step) => {
      const bytes = Buffer.from(`${"x\n".repeat(lines)}${token} größe-secret\n${"y\n".repeat(lines)}`);
      const scanner = createKeyScanner(["größe-secret"]);
      for (let at = 0; at < bytes.length; at += step) scanner.add(bytes.subarray(at, at + step));
      expect([...scanner.end().values()].map(({ line }) => line)).toEqual([lines + 1, lines + 1]);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 60 });
});

test("holds a file whose filter is not run, also when the change drops that filter", async () => {
  const { held } = await inspect(
    { ".gitattributes": "secret/* filter=git-crypt\n", "secret/gone": "a" },
    {
      "sub/.gitattributes": "*.x filter=own\n*.bin filter=lfs\n",
      "secret/a": "a",
      "sub/a.x": "a",
      "sub/a.bin": "a",
      b: "",
    },
  );
  expect(held).toEqual([
    { path: "secret/a", detail: expect.stringContaining('without the filter "git-crypt"') },
    { path: "sub/a.bin", detail: "belongs in Git LFS, but is not stored there" },
    { path: "sub/a.x", detail: expect.stringContaining('without the filter "own"') },
  ]);
});
