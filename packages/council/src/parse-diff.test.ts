import { chmodSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { parseDiff } from "./parse-diff.ts";

const brief = (diff) =>
  Object.fromEntries(
    parseDiff(diff).map(({ path, notes, binary, lines }) => [
      path,
      binary ? "binary" : [...notes, ...lines.map(({ number, mark, text }) => `${number}${mark}${text}`)],
    ]),
  );

describe("a diff from git", () => {
  const folder = createRepository(scratchFolder(), {
    "old name.txt": "stays\n",
    "gone.txt": "x\ny\n",
    "run.sh": "true\n",
    "b/query.sql": "-- old\n",
    "dos.txt": "one\r\ntwo\r\n",
  });
  git(folder, "mv", "old name.txt", "new é.txt");
  git(folder, "rm", "gone.txt");
  chmodSync(join(folder, "run.sh"), 0o755);
  commitFiles(
    folder,
    { 'say "ü"\t.txt': "hi", "b/query.sql": "++ new\n", "dos.txt": "one\r\n2\r\n", "my logo.png": "\0\x01" },
    "Change\n\n- a list\n+ of things",
  );
  const plain = git(folder, "diff", "HEAD~");

  it.each([
    ["as it is", plain],
    ["with CRLF and a byte order mark", `\uFEFF${plain.replaceAll("\n", "\r\n")}\r\n`],
    ["with no prefixes", git(folder, "diff", "--no-prefix", "HEAD~")],
    ["with binary patches", git(folder, "diff", "--binary", "HEAD~")],
    ["in colour", git(folder, "diff", "--color", "HEAD~")],
    ["as a mail", git(folder, "format-patch", "--stdout", "-1")],
  ])("is read %s", (_, diff) => {
    expect(brief(diff)).toEqual({
      "b/query.sql": ["1--- old", "1+++ new"],
      "dos.txt": ["1 one", "2-two", "2+2"],
      "gone.txt": ["deleted file", "1-x", "2-y"],
      "my logo.png": "binary",
      "new é.txt": ["renamed from old name.txt"],
      "run.sh": ["old mode 100644", "new mode 100755"],
      'say "ü"\t.txt': ["new file", "1+hi"],
    });
  });
});

it("loses no line of a diff whose counts are wrong", () => {
  const diff =
    "--- a/x\t2026-01-01\n+++ b/x\t2026-01-02\n@@ -1,9 +1,9 @@\n+a\n--- a/y\n+++ b/y\n@@ -1 +1 @@\n-b\n+c\n\nstray\n+d\n";
  expect(brief(diff)).toEqual({ x: ["1+a"], y: ["1-b", "1+c", "2 ", "3 stray", "4+d"] });
});

it("takes blank text for an empty diff", () => {
  expect(parseDiff(" \r\n")).toEqual([]);
});

it.each([
  ["hello", "x.diff is not a unified diff"],
  ["diff --git a/x b/x\nindex 1..2\n", "was the diff cut off?"],
  ["--- a/x\n+++ b/x\n@@@ -1 -1 +1 @@@\n", "x.diff:3: a hunk must start like"],
  ["@@ -1 +1 @@\n+a\n", "x.diff:1: this hunk names no file"],
])("refuses %j", (text, message) => {
  expect(() => parseDiff(text, "x.diff")).toThrow(message);
});

it("reads a diff whose lines all end in a bare carriage return", () => {
  const diff = "--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-one\n+two\n";
  expect(parseDiff(diff.replaceAll("\n", "\r"))).toEqual(parseDiff(diff));
});
