import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, git, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { removeWorkingCopy } from "../src/index.ts";
import { act, fixture } from "./fixture.ts";

describe("a capture holds the agent's change", () => {
  it.each([
    ["left uncommitted", "true"],
    ["committed", "git add -A && git commit -qm work"],
    ["made on another branch", "git checkout -qb other && git add -A && git commit -qm work"],
    ["made with history rewritten", "git checkout -q --orphan new && git add -A && git commit -qm work"],
    ["made with .git deleted", "rm -rf .git"],
    ["made with .git broken", "echo junk > .git/index; echo junk > .git/HEAD; touch .git/index.lock"],
    ["made with .git replaced", "rm -rf .git && git init -q && git add -A"],
  ])("%s, and the next turn has a sound clone", async (_name, then) => {
    const { open, mirror, base } = await fixture({ "a.txt": "a\n", "old.txt": "old\n" });
    const copy = await open();
    const outcome = await act(copy, `echo b >> a.txt; echo new > "né w.txt"; rm old.txt; ${then}`);
    expect(outcome).toMatchObject({ kind: "finished" });
    const head = await copy.capture();
    expect(await mirror.changes(base, head)).toEqual([
      { path: "a.txt", status: "modified", added: 1, removed: 0 },
      { path: "né w.txt", status: "added", added: 1, removed: 0 },
      { path: "old.txt", status: "deleted", added: 0, removed: 1 },
    ]);
    expect(await act(copy, "git status --short; git rev-parse HEAD HEAD^")).toMatchObject({
      summary: `${head}\n${base}`,
    });
  });

  it("is the same commit when nothing changed", async () => {
    const { open, base } = await fixture();
    const copy = await open();
    await act(copy, "touch a.txt; git commit -q --allow-empty -m nothing");
    expect(await copy.capture()).toBe(base);
  });

  it("follows modes, links, and files and folders that swap places", async () => {
    const { open, mirror } = await fixture({ "run.sh": "x", file: "x", "folder/a": "x", "moved/a": "y" });
    const copy = await open();
    await act(
      copy,
      "chmod +x run.sh; rm -r file folder; mkdir file; echo > file/a; echo > folder; mv moved new; ln -s new moved",
    );
    expect(
      git(mirror.folder, "ls-tree", "-r", "--format=%(objectmode) %(path)", await copy.capture()).split("\n"),
    ).toEqual(["100644 file/a", "100644 folder", "120000 moved", "100644 new/a", "100755 run.sh"]);
  });

  it("takes the files of a nested repository, and an ignored file only when it was added by force", async () => {
    const { open, changed } = await fixture({ ".gitignore": "*.log\n" });
    const copy = await open();
    await act(copy, "git init -q app; echo > app/main.js; echo > a.log; echo > b.log; git add -f b.log");
    expect(await changed(copy)).toEqual(["app/main.js", "b.log"]);
  });

  it("runs nothing that the agent left in .git", async () => {
    const { open, home, changed } = await fixture();
    const copy = await open();
    const ran = join(home, "ran");
    const hook = `printf '#!/bin/sh\\ntouch "${ran}"\\n' > .git/hooks/post-index-change; chmod +x .git/hooks/*`;
    const settings =
      "for key in core.fsmonitor filter.x.clean; do git config $key .git/hooks/post-index-change; done";
    await act(copy, `${hook}; ${settings}; echo '* filter=x' > .gitattributes; echo b > a.txt`);
    expect(await changed(copy)).toEqual([".gitattributes", "a.txt"]);
    await copy.runCheck("git status && git add -A");
    expect(existsSync(ran)).toBe(false);
  });
});

describe("a capture leaves out", () => {
  it("what setup and the checks made, even when the agent changes or commits it", async () => {
    const { open, changed } = await fixture({ "a.txt": "a\n", "b.txt": "b\n", ".gitignore": ".env\n" });
    const copy = await open();
    await copy.setup(
      "mkdir -p node_modules/x out; echo > node_modules/x/i.js; echo > 'lock [1].json'; echo > out/.keep; echo > .env",
    );
    await act(
      copy,
      "echo 2 > 'lock [1].json'; echo > node_modules/y.js; echo > out/work.txt; rm .gitignore; git add -Af; git commit -qm all",
    );
    await copy.runCheck("mkdir coverage; echo > coverage/a.html; echo checked >> a.txt; rm b.txt");
    expect(await changed(copy)).toEqual([".gitignore", "out/work.txt"]);
    await act(
      copy,
      "echo > coverage/b.html; echo more >> a.txt; mkdir .claude; echo > .claude/settings.local.json",
    );
    expect(await changed(copy)).toEqual([".gitignore", "a.txt", "out/work.txt"]);
    expect(readFileSync(join(copy.path, "a.txt"), "utf8")).toBe("a\nmore\n");
  });

  it("a file that only looks changed, because its line ends are not what its attributes ask for", async () => {
    const { open, origin, latest, mirror } = await fixture({ "dos.txt": "a\r\n" });
    git(writeFiles(origin, { ".gitattributes": "*.txt text\n" }), "add", ".gitattributes");
    git(origin, "commit", "-m", "Add attributes");
    const commit = await latest();
    const copy = await open({ commit });
    await act(copy, "echo > new.txt");
    expect(await mirror.changes(commit, await copy.capture())).toMatchObject([{ path: "new.txt" }]);
  });

  it("setup's edits to tracked files, which stay on disk", async () => {
    const { open, changed, mirror } = await fixture({ both: "1\n2\n3\n4\n", setup: "1\n", clash: "1\n" });
    const copy = await open();
    await copy.setup("echo setup | tee -a both setup clash");
    await act(copy, "{ echo agent; cat both; } > new; mv new both; echo agent > clash");
    expect(await changed(copy)).toEqual(["both", "clash"]);
    expect(await mirror.readFile(await copy.capture(), "both")).toBe("agent\n1\n2\n3\n4\n");
    expect(await mirror.readFile(await copy.capture(), "clash")).toBe("agent\n");
    expect((await copy.runCheck("cat setup")).output).toBe("1\nsetup");
  });
});

describe("setup", () => {
  it("runs again only after a failure, or a change to a manifest or its own script", async () => {
    const { open } = await fixture({ "package.json": "{}", "setup.sh": "test -e ~/ready" });
    const copy = await open();
    const setup = async () => (await copy.setup("sh ./setup.sh"))?.passed;
    expect(await setup()).toBe(false);
    await copy.runCheck("touch ~/ready");
    expect(await setup()).toBe(true);
    await act(copy, "echo > code.js");
    expect(await setup()).toBeUndefined();
    for (const file of ["package.json", "setup.sh"]) {
      await act(copy, `echo >> ${file}`);
      expect(await setup()).toBe(true);
    }
    expect(await (await open()).setup("sh ./setup.sh")).toBeUndefined();
  });
});

describe("opening a copy again", () => {
  it("keeps uncommitted work apart from what later commands make, past stale locks", async () => {
    const { open, folder, changed } = await fixture();
    await act(await open(), "echo > work.txt; touch .git/index.lock");
    writeFiles(folder, { "index.lock": "", "record.json.new": "{" });
    const copy = await open();
    expect(await copy.touchedFiles()).toEqual(["work.txt"]);
    await copy.setup("echo > made.txt");
    expect(await changed(copy)).toEqual(["work.txt"]);
  });

  it("finishes a capture that was cut short before its record was saved", async () => {
    const { open, folder, changed } = await fixture();
    const first = await open();
    await act(first, "echo > work.txt");
    const record = readFileSync(join(folder, "record.json"));
    await first.capture();
    writeFileSync(join(folder, "record.json"), record);
    expect(await changed(await open())).toEqual(["work.txt"]);
  });

  it("starts over from a half-made clone", async () => {
    const { open, folder, changed } = await fixture();
    writeFiles(folder, { "work/a.txt": "", "work/stray": "", "index.lock": "" });
    const copy = await open();
    expect(await act(copy, "ls; cat a.txt")).toMatchObject({ summary: "a.txt\na" });
    expect(await changed(copy)).toEqual([]);
  });

  it("keeps work on a squashed capture, and moves to a commit that it has never been at", async () => {
    const { open, mirror, base, origin, latest } = await fixture();
    const first = await open();
    await act(first, "echo > one");
    const squashed = await mirror.commit({
      treeOf: await first.capture(),
      parents: [base],
      message: "Squashed",
    });
    await act(first, "echo > two");
    const again = await open({ commit: squashed });
    expect(await mirror.listFiles(await again.capture())).toEqual(["a.txt", "one", "two"]);
    expect(await mirror.isAncestor(squashed, await again.capture())).toBe(true);

    commitFiles(origin, { three: "" });
    expect(await act(await open({ commit: await latest() }), "ls")).toMatchObject({
      summary: "a.txt\nthree",
    });
  });

  it("drops the agent's edits on a reset, keeps what setup installed, and can be removed twice", async () => {
    const { open, base, folder } = await fixture();
    const copy = await open();
    await copy.setup("echo > installed");
    await act(copy, "echo b > a.txt; echo > new");
    await copy.reset(base);
    expect((await copy.runCheck("ls; cat a.txt")).output).toBe("a.txt\ninstalled\na");
    await copy.remove();
    await removeWorkingCopy(folder);
    expect(existsSync(folder)).toBe(false);
  });
});
