import { chmodSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { gatherMaterial, readGitChange } from "../src/index.ts";

const added = (path, text = "x") => {
  const lines = text.split("\n");
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`;
};

it("lists what a change brings in unread, and shows links and modes whatever their name", async () => {
  const top = createRepository(scratchFolder(), { "run.sh": "a\n", "old.min.js": "a\n" });
  writeFiles(top, {
    "nul.js": "run(); // \0\n",
    "api.generated.ts": "run();\n",
    "fake.png": "run(); // \0\n",
    "evil.lock": "run();\n",
    "big.bin": `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`,
    "data/rows.csv": "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n".repeat(350_000),
  });
  writeFileSync(join(top, "logo.png"), Buffer.from("89504e470d0a1a0a0000000d", "hex"));
  symlinkSync("../.env", join(top, "link.min.js"));
  chmodSync(join(top, "run.sh"), 0o755);
  rmSync(join(top, "old.min.js"));
  const change = await readGitChange(top, { kind: "working-tree" });
  const { unread, material } = await gatherMaterial(change, { skip: ["data/"] });

  expect(unread.map(({ path }) => path)).toEqual([
    "api.generated.ts",
    "big.bin",
    "data/rows.csv",
    "evil.lock",
    "fake.png",
    "nul.js",
  ]);
  expect(material.files.map(({ path, notes }) => `${path}: ${notes.at(-1)}`)).toEqual([
    "big.bin: new file",
    "link.min.js: symbolic link",
    "run.sh: now executable",
  ]);
  await expect(gatherMaterial(change)).rejects.toThrow("past the limit");
});

it("counts a submodule and the end of a diff that was cut as unread", async () => {
  const submodule =
    "diff --git a/lib b/lib\nindex 1..2 160000\n--- a/lib\n+++ b/lib\n@@ -1 +1 @@\n-Subproject commit 1\n+Subproject commit 2\n";
  const diff = `${submodule}diff --git a/x b/x\nindex 1..2\n--- a/x\n+++ b/x\n@@ -0,0 +1,9 @@\n+a\n`;
  expect((await gatherMaterial({ diff })).unread.map(({ path }) => path)).toEqual(["lib", "x"]);
});

const npm = (resolved) =>
  `"node_modules/left": {\n"resolved": "${resolved}",\n"url": "https://github.com/sponsors/a"`;
const REGISTRY = "https://registry.npmjs.org";
const cargo = (source) => `name = "left"\nsource = "${source}"`;

it.each([
  ["package.json", "package-lock.json", npm(`${REGISTRY}/left/-/left-1.0.0.tgz`), undefined],
  ["web/package.json", "pnpm-lock.yaml", "  left@1.0.0:\n    resolution: {integrity: sha512-a}", undefined],
  [
    "package.json",
    "yarn.lock",
    'left@^1:\n  resolved "https://npm.corp.example/left/-/left-1.tgz"',
    undefined,
  ],
  ["Cargo.toml", "Cargo.lock", cargo("registry+https://github.com/rust-lang/crates.io-index"), undefined],
  ["go.mod", "go.sum", "left v1.0.0 h1:a=", undefined],
  ["app.js", "package-lock.json", npm(`${REGISTRY}/left/-/left-1.0.0.tgz`), "without its manifest"],
  ["api/package.json", "web/yarn.lock", "left@^1:", "without its manifest"],
  ["package.json", "package-lock.json", npm("https://other.example/left.tgz"), "from other.example"],
  ["package.json", "package-lock.json", npm(`${REGISTRY}@other.example/left.tgz`), "from other.example"],
  ["package.json", "package-lock.json", npm("https:\\/\\/other.example"), "escaped"],
  ["package.json", "package-lock.json", npm("https://github.com/a/b.tgz"), "from github.com"],
  ["package.json", "package-lock.json", npm("github:a/b"), "from git"],
  ["package.json", "package-lock.json", npm(`${REGISTRY}/right/-/right-1.tgz`), "right under the name left"],
  ["Cargo.toml", "Cargo.lock", cargo("git+https://github.com/a/b"), "from github.com"],
  ["Pipfile", "Pipfile.lock", '"url": "https://other.example/simple",', "from other.example"],
  ["flake.nix", "flake.lock", "a", "cannot be checked"],
])("beside %s, judges %s with %j", async (other, lock, text, reason) => {
  const readFile = async () =>
    `${text}\nresolved "https://npm.corp.example/a"\nresolved "https://github.com/c/d"`;
  const { unread, material } = await gatherMaterial({ diff: added(other) + added(lock, text), readFile });
  expect(unread).toEqual(reason ? [{ path: lock, reason: expect.stringContaining(reason) }] : []);
  expect(material.background.map((each) => each.text)).toEqual(reason ? [] : [`"${lock}": left`]);
});
