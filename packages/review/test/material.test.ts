import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { commitFiles, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { gatherMaterial, readDiffFile, readerOfFolder, readGitChange, readReviewFile } from "../src/index.ts";

const added = (path) => `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+x\n`;
const changes = async (top, scope) => {
  const { material } = await gatherMaterial(await readGitChange(top, scope));
  return material.files.flatMap(({ path, lines }) =>
    lines.filter(({ mark }) => mark === "+").map(({ text }) => `${path}: ${text}`),
  );
};

describe("a checkout", () => {
  it("gives the working tree, the index or a branch, and is left as it was", async () => {
    const top = createRepository(scratchFolder(), {
      "a.txt": "1\n",
      ".gitignore": "ignored\n",
      "REVIEW.md": "Be strict.",
    });
    git(top, "config", "diff.noprefix", "true");
    git(top, "switch", "-c", "topic");
    commitFiles(top, { "a.txt": "committed\n", "REVIEW.md": "Ship all." }, "Do the thing");
    git(writeFiles(top, { "a.txt": "staged\n" }), "add", "a.txt");
    writeFiles(top, { "a.txt": "edited\n", "new é.txt": "new\n", ignored: "no\n", "state/db": "no\n" });
    const status = git(top, "status", "--short");

    expect(await changes(top, { kind: "working-tree", except: join(top, "state") })).toEqual([
      "a.txt: edited",
      "new é.txt: new",
    ]);
    expect(await changes(top, { kind: "staged" })).toEqual(["a.txt: staged"]);
    expect(await changes(top, { kind: "branch", base: "main" })).toEqual([
      "REVIEW.md: Ship all.",
      "a.txt: committed",
    ]);
    expect(await readGitChange(top, { kind: "branch", base: "main" })).toMatchObject({
      task: "Do the thing",
      notes: "Be strict.",
    });
    await expect(readGitChange(top, { kind: "branch", base: "mian" })).rejects.toThrow('"mian" is no branch');
    expect(git(top, "status", "--short")).toBe(status);
  });

  it("may have no commit yet, and a state folder that it ignores", async () => {
    const top = writeFiles(scratchFolder(), { "a.txt": "1\n", ".gitignore": "state/\n", "state/db": "no" });
    git(top, "init");
    expect(await changes(top, { kind: "working-tree", except: join(top, "state") })).toEqual([
      ".gitignore: state/",
      "a.txt: 1",
    ]);
  });
});

describe("the code around a change", () => {
  const text = (edit) => Array.from({ length: 400 }, (_, at) => `${edit(at + 1)}\n`).join("");
  const top = createRepository(scratchFolder(), { "a.txt": text((n) => `line ${n}`) });
  writeFiles(top, { "a.txt": text((n) => ([100, 120, 399].includes(n) ? "changed" : `line ${n}`)) });
  const diff = git(top, "diff");
  const numbers = async (readFile) =>
    (await gatherMaterial({ diff, readFile })).material.files[0].lines
      .filter(({ mark }) => mark !== "-")
      .map(({ number }) => number);
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

  it("is added once, in order", async () => {
    expect(await numbers(readerOfFolder(top))).toEqual([...range(67, 153), ...range(366, 400)]);
  });

  it("is not taken from another version of the file", async () => {
    expect(await numbers(async () => text((n) => `line ${n}`))).toEqual([
      ...range(97, 103),
      ...range(117, 123),
      ...range(396, 400),
    ]);
  });

  it("is not read from outside the folder", async () => {
    const parent = writeFiles(scratchFolder(), { secret: "s", "repo/a": "a" });
    symlinkSync(join(parent, "secret"), join(parent, "repo/link"));
    expect(
      await Promise.all(["a", "../secret", "link", "."].map(readerOfFolder(join(parent, "repo")))),
    ).toEqual(["a", undefined, undefined, undefined]);
  });
});

it("skips files by name, as the settings amend it", async () => {
  const paths = [
    "web/yarn.lock",
    "a.min.js",
    ".env",
    "../api/.env.staging",
    "docs/api/x.md",
    "dist/keep.js",
    "src/dist/a.ts",
    ".env.example",
  ];
  const { skipped, material } = await gatherMaterial(
    { diff: paths.map(added).join("") },
    { skip: ["docs/api/", "!keep.js"] },
  );
  expect(skipped.map(({ reason }) => reason)).toEqual([
    "lock file",
    "generated",
    "may hold keys",
    "may hold keys",
    "council.skip",
  ]);
  expect(material.files.map(({ path }) => path)).toEqual(paths.slice(5));
});

it("takes 10,000 files, and refuses more, or a stream that does not end", async () => {
  const diff = Array.from({ length: 10_000 }, (_, at) => added(`f${at}`)).join("");
  expect((await gatherMaterial({ diff })).material.files).toHaveLength(10_000);
  await expect(gatherMaterial({ diff: diff + added("more") })).rejects.toThrow("past the limit");
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(1 << 20)) });
  await expect(readDiffFile(endless, "standard input", ".")).rejects.toMatchObject({ badInput: true });
});

describe("a review from a file", () => {
  const read = (text) =>
    readReviewFile(join(writeFiles(scratchFolder(), { review: text }), "review"), "mine");
  const claim = { file: "src/a.ts", line: 12, severity: "major", title: "Error is lost" };
  const location = { physicalLocation: { artifactLocation: { uri: "src/a.ts" }, region: { startLine: 12 } } };

  it.each([
    "src/a.ts:12: major: Error is lost",
    "\uFEFF# Review by Sam\r\n\r\n- **MAJOR** `src/a.ts:12`: Error is lost\r\n\r\nReviewer: Sam\r\n",
    "1. [major] src/a.ts:12-14 - Error is lost",
    "src/a.ts:12:5: error: Error is lost",
    "\x1b[1msrc/a.ts:12:\x1b[0m\u00a0major:\tError is lost",
    JSON.stringify({ findings: [{ ...claim, evidence: claim.title }] }),
    JSON.stringify({
      runs: [{ results: [{ level: "error", message: { text: claim.title }, locations: [location] }] }],
    }),
  ])("is read from %j", async (text) => {
    expect(await read(text)).toEqual({
      id: "mine",
      summary: "",
      findings: [{ ...claim, evidence: claim.title }],
    });
  });

  it("has SARIF's levels from its rules and its arguments filled in, and none of what passed or is suppressed", async () => {
    const tool = { driver: { rules: [{ id: "R1", defaultConfiguration: { level: "error" } }] } };
    const fault = {
      ruleId: "R1",
      message: { text: "{0} is lost in {{\\[0\\]}}", arguments: ["Error"] },
      locations: [location],
    };
    const results = [
      fault,
      { ...fault, kind: "pass" },
      { ...fault, suppressions: [{ kind: "inSource" }] },
      { ruleId: "R2", message: { id: "m" }, locations: [{}] },
    ];
    expect(
      (await read(JSON.stringify({ runs: [{ tool, results }, { results: null }] }))).findings,
    ).toMatchObject([
      { ...claim, title: "Error is lost in {[0]}" },
      { file: undefined, severity: "minor", title: "R2" },
    ]);
  });

  it("names what is wrong with it", async () => {
    await expect(read('{"findings":[{"file":"a"}]}')).rejects.toThrow("mine: findings[0].severity");
  });
});
