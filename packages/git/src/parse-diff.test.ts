import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseDiff } from "./parse-diff.ts";

it.each(["true", "false"])("reads odd paths, renames, modes and binary files (quotePath=%s)", (quotePath) => {
  const odd = ["a b/x b/y", "ends ", "größe", 'say "hi"', "tab\tand\nline\\"];
  const repo = createRepository(scratchFolder(), { gone: "old\n", "from ü": "same\n", run: "x\n", z: "\0a" });
  git(repo, "rm", "--quiet", "gone");
  git(repo, "mv", "from ü", 'to "ü"');
  chmodSync(join(repo, "run"), 0o755);
  symlinkSync("run", join(repo, "link"));
  commitFiles(repo, { z: "\0b", ...Object.fromEntries(odd.map((name) => [name, "new\n"])) });
  const files = parseDiff(git(repo, "-c", `core.quotePath=${quotePath}`, "diff", "-M", "HEAD~"));

  expect(Object.fromEntries(files.map((file) => [file.path, file]))).toMatchObject({
    ...Object.fromEntries(odd.map((name) => [name, { status: "added", added: 1 }])),
    gone: { status: "deleted", removed: 1 },
    'to "ü"': { status: "renamed", oldPath: "from ü" },
    run: { status: "modified", lines: [] },
    link: { status: "added", added: 1 },
    z: { status: "modified", lines: [] },
  });
});

it("gives back both sides of a file, also where its lines look like a diff's own", () => {
  const repo = createRepository(scratchFolder(), {});
  const line = fc.constantFrom("a\r", "", "-- a/x", "++ b/x", "@@ -1 +1 @@", "diff --git a/x b/x", "\\ b");
  const lines = fc.array(line, { maxLength: 8 });
  const property = fc.property(lines, lines, (some, others) => {
    const [before, after] = [some.concat("old"), others.concat("new")];
    git(writeFiles(repo, { x: `${before.join("\n")}\n` }), "add", "x");
    writeFiles(repo, { x: `${after.join("\n")}\n` });
    const [file] = parseDiff(git(repo, "diff", "--unified=100"));
    const side = (name) => file.lines.filter((each) => each[name]).map((each) => [each[name], each.text]);
    expect(side("old")).toEqual(before.map((text, at) => [at + 1, text]));
    expect(side("new")).toEqual(after.map((text, at) => [at + 1, text]));
  });
  fc.assert(property, { numRuns: 20, seed: 1 });
});

it("counts the lines that it does not keep, and reads a diff that was cut short", () => {
  const diff = "diff --git a/x b/x\n@@ -0,0 +1,9 @@\n+a\n+b\n+c";
  expect(parseDiff(diff, ({ text }) => text === "b")).toMatchObject([
    { added: 3, lines: [{ kind: "add", text: "b", new: 2 }] },
  ]);
});
