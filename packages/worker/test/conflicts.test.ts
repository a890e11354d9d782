import { commitFiles, git } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { act, fixture } from "./fixture.ts";

describe("a merge", () => {
  it("leaves markers for the agent, and mends a lock file by its own command", async () => {
    const manifest = (version: string) => JSON.stringify({ name: "shop", version });
    const { open, origin, latest, mirror } = await fixture({
      "a.txt": "a\n",
      "web/package.json": manifest("1.0.0"),
      "web/package-lock.json": "{}\n",
    });
    const copy = await open();
    await act(
      copy,
      `echo ours > a.txt; echo '${manifest("2.0.0")}' > web/package.json; echo '{"a":1}' > web/package-lock.json`,
    );
    commitFiles(origin, { "a.txt": "theirs\n", "web/package-lock.json": '{"b":1}\n', "b.txt": "" });
    const theirs = await latest();

    const started = await copy.startMerge({ commit: theirs });
    expect(started).toMatchObject({
      conflicts: [{ paths: ["a.txt"] }],
      lockFiles: ["web/package-lock.json"],
    });
    expect(await copy.unresolvedConflicts()).toMatchObject([{ paths: ["a.txt"] }]);
    await act(copy, "grep -q '^<<<<<<<' a.txt && echo both > a.txt");

    const again = await open({ env: { npm_config_offline: "true", npm_config_update_notifier: "false" } });
    expect(await again.startMerge({ commit: theirs })).toEqual(started);
    expect(await again.unresolvedConflicts()).toEqual([]);
    expect(await again.mendLockFiles(started.lockFiles)).toMatchObject([{ passed: true }]);
    const head = await again.capture();
    expect(JSON.parse((await mirror.readFile(head, "web/package-lock.json")) ?? "")).toMatchObject({
      version: "2.0.0",
    });
    expect(await mirror.readFile(head, "a.txt")).toBe("both\n");
    expect(await mirror.isAncestor(theirs, head)).toBe(true);
  });

  it("names every kind of conflict, and takes none as decided that the agent has not touched or kept", async () => {
    const lines = "1\n2\n3\n4\n5\n";
    const { open, origin, latest, base, mirror } = await fixture({
      ".gitattributes": "log merge=union\ndriven merge=theirs\nshort conflict-marker-size=4\n",
      "old.js": "old\n",
      "yarn.lock": "a\n",
      moved: "is moved twice\n",
      logo: "\0a",
      driven: lines,
      log: "a\n",
      short: "a\n",
    });
    const copy = await open();
    await act(
      copy,
      "echo ours | tee -a old.js yarn.lock logo driven log short place; mv moved ours; ln -s log link",
    );
    git(origin, "rm", "--quiet", "old.js", "yarn.lock");
    git(origin, "mv", "moved", "theirs");
    const edits = { logo: "\0b", driven: `0\n${lines}`, log: "a\ntheirs\n", short: "b\n" };
    commitFiles(origin, { ...edits, "place/file": "", link: "" });

    const { conflicts, lockFiles } = await copy.startMerge({ commit: await latest(), since: base });
    const undecided = async (...kept) =>
      [...new Set((await copy.unresolvedConflicts(kept)).map(({ paths }) => paths[0].split("~")[0]))].sort();
    expect(lockFiles).toEqual([]);
    expect(conflicts.map(({ text }) => text)).toContainEqual(
      expect.stringContaining("old.js deleted in THEIRS and modified in OURS"),
    );
    await act(copy, "true");
    const all = ["driven", "link", "logo", "moved", "old.js", "place", "short", "yarn.lock"];
    expect(await undecided()).toEqual(all);

    await act(copy, "rm old.js yarn.lock ours; echo >> short");
    const displaced = conflicts.flatMap(({ paths }) => paths).filter((path) => path.includes("~"));
    expect(await undecided("logo", "driven", "short", ...displaced)).toEqual(["link", "place", "short"]);
    await act(copy, "rm ./*~*; echo both > short");
    expect(await undecided()).toEqual([]);
    expect(await mirror.readFile(await copy.capture(), "log")).toBe("a\nours\ntheirs\n");
  });
});
