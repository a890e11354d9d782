import { rmSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { inspectChange } from "../src/inspect/inspect-change.ts";
import { act, fixture } from "./fixture.ts";

describe("submodules", () => {
  async function withSubmodule() {
    const made = await fixture();
    const library = createRepository(join(made.home, "library"), { "lib.txt": "lib\n" });
    git(made.origin, "-c", "protocol.file.allow=always", "submodule", "add", "../library", "vendor/lib");
    commitFiles(made.origin, {});
    return { ...made, library, commit: await made.latest() };
  }

  it("are checked out, and are no part of the change", async () => {
    const { open, commit, mirror } = await withSubmodule();
    const copy = await open({ commit });
    expect(await act(copy, "git status --short; cp vendor/lib/lib.txt copy.txt")).toMatchObject({
      kind: "finished",
      summary: "",
    });
    await copy.runCheck("echo > vendor/lib/built");
    await act(copy, "rm -rf .git");
    expect(await mirror.changes(commit, await copy.capture())).toMatchObject([{ path: "copy.txt" }]);
    expect(copy.warnings).toEqual([]);
  });

  it("may move to a published commit, but never to one that the agent made, whose edits are named", async () => {
    const { open, commit, mirror, library } = await withSubmodule();
    const newer = commitFiles(library, { "more.txt": "" });
    const copy = await open({ commit });
    await act(copy, "cd vendor/lib && echo mine >> lib.txt && git commit -am Mine");
    expect(await copy.capture()).toBe(commit);
    expect(copy.leftOut().submodules).toEqual(["vendor/lib"]);
    expect((await copy.runCheck("cat vendor/lib/lib.txt")).output).toBe("lib");

    await act(copy, `git -C vendor/lib checkout --force ${newer}`);
    expect(git(mirror.folder, "rev-parse", `${await copy.capture()}:vendor/lib`)).toBe(newer);
  });

  it("are added, moved and removed as git records it, and a new one is held", async () => {
    const { open, commit, mirror, library, origin, latest } = await withSubmodule();
    const copy = await open({ commit });
    const add = `git -c protocol.file.allow=always submodule add "${library}" second`;
    await act(copy, `${add}; git mv vendor/lib moved; git add -A; git write-tree > "${mirror.folder}/tree"`);
    const head = await copy.capture();
    expect(await mirror.treeOf(head)).toBe((await copy.runCheck(`cat "${mirror.folder}/tree"`)).output);
    const { held } = await inspectChange(mirror, { base: commit, head });
    expect(held.map(({ path }) => path)).toEqual([".gitmodules", "moved", "second"]);

    await copy.reset(commit);
    git(origin, "rm", "--quiet", "vendor/lib");
    commitFiles(origin, {});
    const without = await latest();
    await copy.reset(without);
    await act(copy, "true");
    expect(await mirror.changes(without, await copy.capture())).toEqual([]);
  });

  it("are left out where the base does not list or want them, and otherwise must be there", async () => {
    const { open, commit, base, library, state, origin, latest } = await withSubmodule();
    const unlisted = await open({ commit, base, folder: join(state, "runs/2") });
    expect(unlisted.warnings).toEqual([expect.stringContaining("were not fetched")]);
    rmSync(library, { recursive: true });
    await expect(open({ commit })).rejects.toMatchObject({ affectsAllRuns: true });
    await expect(open({ commit })).rejects.toThrow("update = none");
    git(origin, "config", "--file=.gitmodules", "submodule.vendor/lib.update", "none");
    commitFiles(origin, {});
    const copy = await open({ commit: await latest() });
    await act(copy, "echo > b.txt");
    expect([await copy.touchedFiles(), copy.warnings]).toEqual([["b.txt"], []]);
    await copy.capture();
    expect(copy.leftOut().submodules).toEqual([]);
  });
});
