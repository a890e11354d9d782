import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { commitFiles, git, scrubbedEnv } from "@nightloom/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { act, fixture } from "./fixture.ts";

const branch = "nightloom/7-cart";
const committer = { author: { name: "Bot", email: "bot@example.invalid" }, at: 1e12 };

async function carryToMain(mirror, head, base, history, resolve = (merge) => merge.tree) {
  await mirror.fetch();
  const fork = await mirror.findFork({ head, base: { ref: "main", commit: base } });
  const move = { head, oldBase: fork.commit, newBase: fork.tip };
  const merge = await mirror.tryCarry(move);
  const treeOf = await resolve(merge);
  const carried = await mirror.carry({ ...move, treeOf, history, message: "Update", committer });
  const log = git(mirror.folder, "log", "--reverse", "--format=%an: %s", `${fork.tip}..${carried}`);
  return { fork, merge, carried, log: log.split("\n") };
}

describe("carrying a change", () => {
  it("leaves a purged commit behind, even one that a person merged in, and keeps their own", async () => {
    const { origin, mirror, base } = await fixture();
    git(origin, "switch", "--quiet", "--create", branch);
    commitFiles(origin, { ours: "1" }, "Ours");
    git(origin, "switch", "--quiet", "main");
    commitFiles(origin, { leak: "secret" }, "Leak");
    git(origin, "switch", "--quiet", branch);
    git(origin, "merge", "--quiet", "--no-edit", "main");
    const head = commitFiles(origin, { theirs: "2" }, "A person's");
    await mirror.fetch();
    git(origin, "branch", "--force", "main", base);
    git(origin, "switch", "--quiet", "main");

    const { fork, carried, log } = await carryToMain(mirror, head, base, "append");
    expect(fork.base).toBe("rewritten");
    expect(log).toEqual(["Test: Ours", "Test: A person's"]);
    expect(await mirror.listFiles(carried)).toEqual(["a.txt", "ours", "theirs"]);
    await expect(mirror.push({ commit: carried, branch, expected: head })).rejects.toThrow("would drop");
    expect(await mirror.push({ commit: carried, branch, expected: head, replaces: head })).toEqual({
      kind: "pushed",
    });
  });

  it("gives a resolved conflict a history that a rebase takes, or else adds one merge", async () => {
    const { origin, mirror, base, latest } = await fixture();
    git(origin, "switch", "--quiet", "--create", branch);
    commitFiles(origin, { "a.txt": "ours\n" }, "Ours");
    const head = commitFiles(origin, { "a.txt": "ours\nmore\n", b: "" }, "More");
    git(origin, "switch", "--quiet", "--create", "resolved");
    const resolved = commitFiles(origin, { "a.txt": "both\n", extra: "" });
    git(origin, "switch", "--quiet", "main");
    commitFiles(origin, { "a.txt": "theirs\n" });
    const tip = await latest();

    const linear = await carryToMain(mirror, head, base, "linear", () => resolved);
    expect(linear.merge).toMatchObject({ files: ["a.txt"] });
    expect(linear.log).toEqual(["Test: Ours", "Test: More", "Bot: Update"]);
    await mirror.push({ commit: linear.carried, branch: "nightloom/8" });
    git(origin, "rebase", "--force-rebase", "main", "nightloom/8");
    expect(git(origin, "rev-parse", "HEAD^{tree}")).toBe(await mirror.treeOf(resolved));

    const appended = await carryToMain(mirror, head, base, "append", () => resolved);
    expect(git(mirror.folder, "log", "-1", "--format=%P", appended.carried)).toBe(`${head} ${tip}`);
  });

  it("moves the upper layer of a stack onto a base that squashed the lower one", async () => {
    const { origin, mirror } = await fixture();
    git(origin, "switch", "--quiet", "--create", branch);
    commitFiles(origin, { "a.txt": "first\n" });
    const lower = commitFiles(origin, { "a.txt": "lower\n" });
    const head = commitFiles(origin, { "a.txt": "upper\n" }, "Upper");
    git(origin, "switch", "--quiet", "main");
    commitFiles(origin, { "a.txt": "lower\n" }, "Squashed");
    const { merge, log } = await carryToMain(mirror, head, lower, "append");
    expect([merge.kind, log]).toEqual(["clean", ["Test: Upper"]]);
  });
});

const FILES = ["a.txt", "b.bat", "log", "dir/c d.js", "dir/é.js"];
const START = {
  ".gitattributes": "*.bat text eol=crlf\nlog merge=union\n",
  ".gitignore": "lib/\n",
  ...Object.fromEntries(
    FILES.map((name) => [name, [1, 2, 3, 4, 5, 6].map((n) => `${name} ${n}\n`).join("")]),
  ),
};
const file = fc.constantFrom(...FILES, "new", "dir", "lib/x.js").map((name) => `'${name}'`);
const edit = fc.oneof(
  fc.tuple(file, fc.nat(2)).map(([name, n]) => `mkdir -p "$(dirname ${name})"; echo end ${n} >> ${name}`),
  fc
    .tuple(file, fc.nat(2))
    .map(([name, n]) => `{ echo top ${n}; cat ${name}; } > ../t && cat ../t > ${name}`),
  fc.tuple(file, file).map(([from, to]) => `mv ${from} ${to}`),
  fc
    .tuple(file, fc.constantFrom("rm -rf", "chmod +x", "ln -sfn nowhere"))
    .map(([name, how]) => `${how} ${name}`),
  file.map((name) => `printf '\\000\\r\\n' >> ${name}`),
);
const script = fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => `${edits.join("; ")}; true`);
const COMMIT = "git add -A; git commit -q --allow-empty -m Edit";
const moveOfBase = fc.constantFrom(
  "true",
  "git reset -q --hard HEAD~",
  "git reset -q --soft HEAD~",
  "git checkout -q --orphan fresh; git branch -M main",
);

it("delivers what plain git gives, for random changes and random moves of the base", async () => {
  const property = fc.asyncProperty(
    script,
    script,
    moveOfBase,
    script,
    async (earlier, change, move, later) => {
      const { origin, home, mirror, open, latest } = await fixture(START);
      const identity = { GIT_AUTHOR_NAME: "T", GIT_COMMITTER_NAME: "T", EMAIL: "t@example.invalid" };
      const env = scrubbedEnv(home, identity);
      const sh = (cwd, text) => execFileSync("sh", ["-c", text], { cwd, env, stdio: "pipe" });
      sh(origin, `${earlier}; ${COMMIT}`);
      const base = await latest();
      const plain = join(home, "plain");
      git(home, "clone", "--quiet", origin, plain);
      sh(plain, `${change}; ${COMMIT}`);
      const copy = await open({ commit: base });
      await act(copy, change);
      const treeOf = await copy.capture();
      const head = await mirror.commit({ ...committer, treeOf, parents: [base], message: "Work" });
      expect(await mirror.treeOf(head)).toBe(git(plain, "rev-parse", "HEAD^{tree}"));

      sh(origin, `${move}; ${later}; ${COMMIT}`);
      const { merge, carried, fork } = await carryToMain(mirror, head, base, "linear");
      git(plain, "fetch", "--quiet");
      const rebase = spawnSync("git", ["rebase", "--onto", "origin/main", base], { cwd: plain, env });
      expect(merge.kind).toBe(rebase.status === 0 ? "clean" : "conflicts");
      if (merge.kind === "clean") expect(merge.tree).toBe(git(plain, "rev-parse", "HEAD^{tree}"));
      expect(await mirror.treeOf(carried)).toBe(merge.tree);
      expect(git(mirror.folder, "rev-list", `${fork.tip}..${carried}`)).toBe(
        carried === fork.tip ? "" : carried,
      );
      expect(await mirror.isAncestor(fork.tip, carried)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 20 });
});
