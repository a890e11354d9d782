import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { git } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { act, fixture } from "./fixture.ts";

const LIST = "find . -name .git -prune -o -print | sort | xargs";

describe("checks see the commit, and what setup installs", () => {
  it("without the agent's ignored files, which are named and come back for its next turn", async () => {
    const { open, changed } = await fixture({ ".gitignore": "lib/\n*.log\n.env\ndist/\n" });
    const copy = await open();
    await copy.runOnHost('echo > "$NIGHTLOOM_WORKING_COPY/.env"', { cwd: "/" });
    await copy.setup("mkdir -p tmp/pids");
    await copy.runCheck("mkdir dist; echo > dist/stale.js");
    await act(copy, "mkdir -p src/lib empty; echo | tee src/a.js src/lib/b.js tmp/run.log .env");
    expect((await copy.runCheck(LIST)).output).toBe(
      ". ./.env ./.gitignore ./src ./src/a.js ./tmp ./tmp/pids",
    );
    expect(copy.leftOut().ignored).toEqual(["src/lib/b.js"]);

    await act(await open(), "true");
    const again = await open();
    await again.capture();
    expect(again.leftOut().ignored).toEqual(["src/lib/b.js"]);
    await act(again, "git add --force src/lib/b.js");
    expect(await changed(again)).toEqual(["src/a.js", "src/lib/b.js"]);
    expect(again.leftOut().ignored).toEqual([]);
  });

  it("without what the agent's own run of the checks made, which is neither committed nor named", async () => {
    const { open, changed } = await fixture({ ".gitignore": "/target\n/Cargo.lock\n.eslintcache\nlib/\n" });
    const copy = await open();
    await act(
      copy,
      `mkdir -p .test-reports target/debug lib; cd target; touch CACHEDIR.TAG $(seq -f debug/%g.o 3); cd ..
       touch a.rs lib/b.rs .test-reports/junit.xml Cargo.lock .eslintcache; git add -A`,
    );
    expect([await changed(copy), copy.leftOut().ignored]).toEqual([["a.rs"], ["lib/b.rs"]]);
  });

  it("without an edit to what a check made, which is named and can be added by force", async () => {
    const { open, changed } = await fixture();
    const copy = await open();
    await copy.runOnHost('echo > "$NIGHTLOOM_WORKING_COPY/key"', { cwd: "/" });
    await copy.setup("mkdir vendor; echo > vendor/lib");
    await copy.runCheck("mkdir snapshots; echo old > snapshots/a.snap");
    await act(copy, "echo new > snapshots/a.snap; git add -A");
    expect([await changed(copy), copy.leftOut().ignored]).toEqual([[], ["snapshots/a.snap"]]);
    await act(copy, "git add --force .");
    expect([await changed(copy), copy.leftOut().ignored]).toEqual([["snapshots/a.snap"], []]);
    expect((await copy.runCheck("cat snapshots/a.snap")).output).toBe("new");
  });

  it("as setup made it: an edit there runs setup again, and a cache does not", async () => {
    const { open } = await fixture();
    const copy = await open();
    const setup = () => copy.setup("mkdir -p node_modules/x; echo real > node_modules/x/i.js");
    await setup();
    await act(copy, "mkdir node_modules/.cache; echo > node_modules/.cache/a");
    expect(await setup()).toBeUndefined();
    await act(
      copy,
      "echo fake | tee node_modules/x/i.js node_modules/y.js; touch -t 200001010000 node_modules/x/*",
    );
    expect(await setup()).toMatchObject({ passed: true });
    expect((await copy.runCheck("cat node_modules/x/i.js; ls -A node_modules")).output).toBe("real\nx");
  });

  it("with the home that setup left, while the agent keeps its own, also across a crash", async () => {
    const { open, folder, home } = await fixture();
    const copy = await open();
    const READ = "cd; grep -r . tool .toolrc more/new | xargs";
    await copy.setup("echo real > ~/tool");
    await act(copy, `cd; echo fake >> tool; echo script-shell=true > .toolrc; ln -s "${home}" planted`);
    expect((await copy.runCheck("cd; cat tool; ls -A | grep tool")).output).toBe("real\ntool");

    await copy.setup("cd; mkdir more planted; echo new | tee more/new planted/new");
    const summary = "tool:real tool:fake .toolrc:script-shell=true more/new:new";
    // A crash keeps the order in which files were changed, and a copy does not.
    const crash = `cp -a "${folder}" "${folder}-crashed"; touch "${folder}-crashed/home/tool"`;
    expect(await act(copy, `${READ}; ${crash}`)).toMatchObject({ summary });
    expect(existsSync(join(home, "new"))).toBe(false);

    const crashed = await open({ folder: `${folder}-crashed` });
    expect((await crashed.runCheck("cat ~/tool")).output).toBe("real");
    expect(await act(crashed, READ)).toMatchObject({ summary });
  });

  it("with the line ends and encoding of a fresh checkout", async () => {
    const attributes = "*.sh text eol=lf\n*.bat text eol=crlf\n*.txt working-tree-encoding=ISO-8859-1\n";
    const { open, mirror } = await fixture({ ".gitattributes": attributes });
    const copy = await open();
    await act(copy, "printf 'a\\r\\n' > a.sh; printf 'b\\n' > b.bat; printf '\\374' > c.txt");
    expect((await copy.runCheck("cat a.sh b.bat c.txt | od -An -tx1")).output.trim()).toBe(
      "61 0a 62 0d 0a fc",
    );
    expect(await mirror.readFile(await copy.capture(), "c.txt")).toBe("ü");
  });

  it("and never reach outside through a link that a check left", async () => {
    const { open, home } = await fixture({ ".gitignore": "lib\n" });
    const copy = await open();
    await act(copy, "mkdir lib; echo > lib/planted");
    await copy.runCheck(`ln -s "${home}" lib`);
    expect(await act(copy, `ls "${home}"`)).toMatchObject({
      summary: expect.not.stringContaining("planted"),
    });
  });
});

it("records a file that the agent stops tracking, and a name that is not UTF-8", async () => {
  const { open, mirror } = await fixture({ ".env": "" });
  const copy = await open();
  await act(copy, `echo .env > .gitignore; git rm -q --cached .env; echo > "$(printf 'caf\\351')"`);
  expect(git(mirror.folder, "ls-tree", "--name-only", await copy.capture())).toBe('.gitignore\n"caf\\351"');
});

it("is not stalled by a named pipe: an agent's is removed, and git can be cancelled at any other", async () => {
  const { open, changed } = await fixture();
  const stop = new AbortController();
  const copy = await open({ signal: stop.signal });
  await act(copy, "mkdir sub; mkfifo .gitignore sub/.gitattributes; echo > sub/work");
  stop.abort();
  expect([await copy.touchedFiles(), copy.warnings]).toEqual([[], [expect.stringContaining("too slow")]]);
  expect(await changed(copy)).toEqual(["sub/work"]);

  await copy.runCheck("true");
  execFileSync("mkfifo", [join(copy.path, ".gitignore")]);
  await expect(act(copy, "true")).rejects.toThrow("cancelled");
});
