import { chmodSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder } from "@nightloom/testkit";
import * as fc from "fast-check";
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
    "Change\n\n- a list\n+ of things\n@@ a quote\nOnly in tests: this",
  );
  const plain = git(folder, "diff", "HEAD~");

  it.each([
    ["as it is", plain],
    ["with CRLF and a byte order mark", `\uFEFF${plain.replaceAll("\n", "\r\n")}\r\n`],
    ["with no prefixes", git(folder, "diff", "--no-prefix", "HEAD~")],
    ["with binary patches", git(folder, "diff", "--binary", "HEAD~")],
    ["in colour", git(folder, "diff", "--color", "HEAD~")],
    ["as a mail", git(folder, "format-patch", "--stdout", "-1")],
    [
      "as a mail with its spaces trimmed",
      git(folder, "format-patch", "--stdout", "-1").replace("\n-- \n", "\n--\n"),
    ],
    ["with mnemonic prefixes", git(folder, "-c", "diff.mnemonicPrefix", "diff", "HEAD~")],
    ["pasted into a message", `Please look:\n\`\`\`diff\n${plain}\n\`\`\`\n\nThanks!`],
  ])("is read %s", (_, diff) => {
    expect(brief(diff)).toEqual({
      "b/query.sql": ["1--- old", "1+++ new"],
      "dos.txt": ["1 one", "2-two", "2+2"],
      "gone.txt": ["deleted file", "1-x", "2-y"],
      "my logo.png": "binary",
      "new é.txt": ["renamed from old name.txt"],
      "run.sh": ["old mode 100644", "new mode 100755", "now executable"],
      'say "ü"\t.txt': ["new file", "1+hi"],
    });
  });

  it("is read or refused, and never crashes, whatever is cut from it or put into it", () => {
    const piece = fc.constantFrom("", "\n", '"', "\\", "\r", "\n@@ -1 +1 @@\n", "\n--- ", "\ndiff --git ");
    fc.assert(
      fc.property(fc.nat(plain.length), fc.nat(40), piece, (at, cut, put) => {
        try {
          const lines = parseDiff(plain.slice(0, at) + put + plain.slice(at + cut)).flatMap(
            (file) => file.lines,
          );
          expect(lines.filter(({ number }) => !(number >= 1))).toEqual([]);
        } catch (error) {
          expect(error).toMatchObject({ badInput: true });
        }
      }),
    );
  });
});

it.each(
  Object.entries({
    "a move into a folder called b, with no prefixes": [
      "diff --git x b/x\nrename from x\nrename to b/x\n--- x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n",
      { "b/x": ["renamed from x", "1-a", "1+b"] },
    ],
    "two files outside a repository": [
      "diff --git 1/x 2/y\n--- 1/x\n+++ 2/y\n@@ -1,0 +2 @@\n+b  \n",
      { y: ["2+b  "] },
    ],
    "two binary files of different names": [
      "diff --git a/x b/long name\nBinary files a/x and b/long name differ\n",
      { "long name": "binary" },
    ],
    "a deleted binary file": ["Binary files a/x and /dev/null differ\n", { x: "binary" }],
    "removals with no context": [
      "--- x\n+++ x\n@@ -1,2 +0,0 @@\n-a\n-b\n@@ -5 +2,0 @@\n-e\n",
      { x: ["1-a", "1-b", "3-e"] },
    ],
    "a log of commits": [
      "1a2b3c4 Two\n--- x\n+++ x\n@@ -1,0 +2 @@\n+b\n\n5d6e7f8 One\n y | 1 +\n--- y\n+++ y\n@@ -0,0 +1 @@\n+a\n",
      { x: ["2+b"], y: ["1+a"] },
    ],
    "a submodule": [
      "--- x\n+++ x\n@@ -0,0 +1 @@\n+a\nSubmodule lib 1a2b3c4..5d6e7f8:\n  > Mend\n",
      { x: ["1+a"], lib: ["submodule 1a2b3c4..5d6e7f8"] },
    ],
    "a diff of git's that ends early": [
      "diff --git a/x b/x\nindex 1..2\n--- a/x\n+++ b/x\n@@ -0,0 +1,9 @@\n+a\n",
      { x: ["cut off", "1+a"] },
    ],
  }),
)("reads %s", (_, [diff, files]) => {
  expect(brief(diff)).toEqual(files);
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
  ["diff --cc logo.png\nBinary files differ\n", "x.diff:1: this is the combined diff of a merge"],
  ["--- x\n+++ x\n@@ -0,0 +1 @@\n+a\nOnly in new: y\n", "x.diff:5: this file is named but not shown"],
  ["* Unmerged path x\n", "x.diff:1: this file has a conflict"],
  ["--- x\n+++ x\n@@ -1 +1 @@\nsay [-a-]{+b+}\n", "without --word-diff"],
  ["@@ -1 +1 @@\n+a\n", "x.diff:1: this hunk names no file"],
])("refuses %j", (text, message) => {
  expect(() => parseDiff(text, "x.diff")).toThrow(message);
});

it("reads a diff whose lines all end in a bare carriage return", () => {
  const diff = "--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-one\n+two\n";
  expect(parseDiff(diff.replaceAll("\n", "\r"))).toEqual(parseDiff(diff));
});
