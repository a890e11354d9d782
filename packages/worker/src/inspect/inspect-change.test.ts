import { rmSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder } from "@nightloom/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inspectChange } from "./inspect-change.ts";

type Files = Record<string, string>;

function inspect(before: Files, after: Files, secrets: string[] = []) {
  const folder = createRepository(scratchFolder(), before);
  for (const path of Object.keys(before)) rmSync(join(folder, path));
  commitFiles(folder, after);
  return inspectChange(git(folder, "-c", "core.quotePath=false", "diff", "--find-renames", "HEAD^", "HEAD"), {
    secrets,
  });
}

const cases = (...names: string[]) => names.map((name) => `it("${name}", () => {});\n`).join("");

test("lists tests that are removed, commented out, or renamed out of the suite", () => {
  const { deletedTests } = inspect(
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

test("lists nothing when tests only move or change, or when other code says skip", () => {
  const found = inspect(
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
  expect(found).toEqual({ deletedTests: [], skippedTests: [], keys: [] });
});

test("lists each way to skip a test", () => {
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
  const { skippedTests } = inspect({ "test/a.js": "\n" }, { "test/a.js": `\n${skips.join("\r\n")}` });
  expect(skippedTests).toEqual(skips.map((detail, at) => ({ path: "test/a.js", line: at + 2, detail })));
});

test("finds added keys without repeating them, and lets placeholders and removals pass", () => {
  const token = `ghp_${"aB3".repeat(12)}`;
  const found = inspect(
    { old: `${token}\n` },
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

test("finds a key whatever lines stand before it", async () => {
  const line = fc.oneof(fc.string(), fc.constantFrom("diff --git a/x b/x", "++ b/x", "@@ -1 +1 @@"));
  await fc.assert(
    fc.property(fc.array(line), (lines) => {
      const body = [...lines, "dummy-password"].map((text) => `+${text}\n`).join("");
      const { keys } = inspectChange(`diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n${body}`, {
        secrets: ["dummy-password"],
      });
      expect(keys).toMatchObject([{ path: "f", line: lines.length + 1 }]);
    }),
  );
});
