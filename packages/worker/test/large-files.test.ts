import { cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, git, peer } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { findObstacle, openMirror, pruneLargeFiles } from "../src/index.ts";
import { inspectChange } from "../src/inspect/inspect-change.ts";
import { act, fixture } from "./fixture.ts";

const lfs = peer("git-lfs");
const branch = "nightloom/7-data";

async function withLargeFiles() {
  const made = await fixture();
  git(made.origin, "lfs", "install", "--local");
  commitFiles(made.origin, {
    ".gitattributes": "*.dat filter=lfs diff=lfs merge=lfs -text\n",
    "old.dat": "old\n",
  });
  return { ...made, base: await made.latest() };
}

describe.skipIf(lfs.absent)(`Git LFS ${lfs.note}`, () => {
  it("prunes old contents, but not those of a branch or of kept work", async () => {
    const { open, mirror, base } = await withLargeFiles();
    const copy = await open({ commit: base });
    await act(copy, "echo new > new.dat");
    await mirror.keep("refs/nightloom/run", await copy.capture());
    const countAfter = async (cutoff) => {
      await pruneLargeFiles(mirror, cutoff);
      return globSync("lfs/objects/*/*/*", { cwd: mirror.folder }).length;
    };
    expect(await countAfter(Date.now() + 1000)).toBe(2);
    await mirror.drop("refs/nightloom/run");
    expect(await countAfter(0)).toBe(2);
    expect(await countAfter(Date.now() + 1000)).toBe(1);
  });

  it("gives the agent contents, records pointers, and uploads from whichever machine pushes", async () => {
    const { open, mirror, base, origin, state, hostEnv } = await withLargeFiles();
    const copy = await open({ commit: base });
    const work = "touch old.dat; git status --short; echo more >> old.dat; echo dummy-password > new.dat";
    expect(await act(copy, work)).toMatchObject({ summary: "" });
    const head = await copy.capture();
    expect((await copy.runCheck("cat old.dat new.dat")).output).toBe("old\nmore\ndummy-password");
    expect(await mirror.readFile(head, "old.dat")).toMatch(/^version .*\noid sha256:\w+\nsize 9\n$/);
    expect(await inspectChange(mirror, { base, head }, { secrets: ["dummy-password"] })).toMatchObject({
      keys: [{ path: "new.dat" }],
      held: [],
    });

    const other = await openMirror({ folder: join(state, "other"), remote: mirror.remote, env: hostEnv });
    await other.fetch();
    await other.unbundle(await mirror.bundle(head, base));
    expect(await other.push({ commit: head, branch, base })).toEqual({ kind: "pushed" });
    git(origin, "switch", "--quiet", branch);
    expect(readFileSync(join(origin, "old.dat"), "utf8")).toBe("old\nmore\n");
  });

  it("holds a pointer to nothing and a new .lfsconfig, whose store is never read", async () => {
    const { open, mirror, base, origin, home } = await withLargeFiles();
    const elsewhere = join(home, "elsewhere");
    cpSync(origin, elsewhere, { recursive: true });
    commitFiles(elsewhere, { "private.dat": "private\n" });
    const pointer = git(elsewhere, "cat-file", "blob", "HEAD:private.dat");
    const copy = await open({ commit: base });
    await act(copy, `git config -f .lfsconfig lfs.url "file://${elsewhere}"; echo "${pointer}" > a.dat`);
    const head = await copy.capture();
    await copy.reset(base);
    await copy.reset(head);
    expect((await copy.runCheck("cat a.dat")).output).toBe(pointer);
    const { held } = await inspectChange(mirror, { base, head });
    expect(held.map(({ path }) => path)).toEqual([".lfsconfig", "a.dat"]);
  });

  it("is an obstacle where the base's contents are gone", async () => {
    const { mirror, base, origin } = await withLargeFiles();
    rmSync(join(origin, ".git/lfs"), { recursive: true });
    expect(await findObstacle(mirror, { base })).toContain("git lfs failed");
  });

  it("is an obstacle where git-lfs is not installed", async () => {
    const { mirror, base, hostEnv, home } = await withLargeFiles();
    cpSync(join(git(home, "--exec-path"), "git"), join(home, "bin/git"), { dereference: true });
    const env = { ...hostEnv, PATH: join(home, "bin") };
    const without = await openMirror({ folder: mirror.folder, remote: mirror.remote, env });
    expect(await findObstacle(without, { base })).toContain("git-lfs is not on PATH");
  });
});
