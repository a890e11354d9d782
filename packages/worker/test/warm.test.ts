import { appendFileSync, existsSync, globSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, peer } from "@nightloom/testkit";
import { describe, expect, test, vi } from "vitest";
import { openWorkingCopy, pruneWarmCopies, startWarm } from "../src/index.ts";
import { act, filesHolding, fixture } from "./fixture.ts";

/** Records its own path in a script, a link, a tracked file and the home folder. */
const INSTALL = [
  "mkdir -p vendor/bin",
  "echo original > vendor/lib",
  `printf '#!/bin/sh\\ncat "%s/vendor/lib"\\n' "$PWD" > vendor/bin/tool`,
  "chmod 555 vendor/bin/tool",
  'ln -sf "$PWD/vendor/lib" vendor/link',
  'echo "$PWD" >> a.txt',
  'echo "$HOME" > ~/where',
].join(" && ");

async function warmFixture(mode = "off", command = INSTALL, files = undefined) {
  const made = await fixture(files);
  const { state, mirror, hostEnv, base } = made;
  const store = join(state, "warm");
  const calls = [];
  async function setUp(copy) {
    calls.push(copy.path);
    const result = await copy.setup(command);
    return result.passed ? undefined : { kind: "failed", failure: result };
  }
  const optionsOf = (run, more) => ({
    folder: join(state, "runs", run, "copy"),
    sandbox: { mode, hidden: [state] },
    commit: more?.base ?? base,
    base,
    mirror,
    hostEnv,
    ...more,
  });
  const start = (run, more) => startWarm({ store, commands: [command], setUp, ...optionsOf(run, more) });
  async function open(run, more) {
    expect(await start(run, more)).toMatchObject({ kind: "copied" });
    await vi.waitFor(() => expect(globSync("*/spare-*", { cwd: store })).toEqual([]), { timeout: 30_000 });
    return openWorkingCopy(optionsOf(run, more));
  }
  return { ...made, store, calls, start, open, reopen: (run, more) => openWorkingCopy(optionsOf(run, more)) };
}

const say = async (copy, command) => (await copy.runCheck(command)).output;

describe.for(["off", "required"])("with the sandbox %s", (mode) => {
  const here = test.skipIf(mode === "required" && peer("bwrap").absent);

  here("runs that start at once share one setup, and nothing else", async () => {
    const { open, calls, store, changed } = await warmFixture(mode);
    const [one, two] = await Promise.all([open("1"), open("22")]);
    expect(await one.setup(INSTALL)).toBeUndefined();
    await act(one, 'echo poison > vendor/link; echo poison > "$(cat ~/where)/cache"; vendor/bin/tool > seen');
    expect(readFileSync(join(one.path, "seen"), "utf8")).toBe("poison\n");
    expect(await changed(one)).toEqual(["seen"]);

    for (const copy of [two, await open("3")]) {
      const look = 'vendor/bin/tool; cat vendor/link; ls ~; [ "$(tail -1 a.txt)" = "$PWD" ] && echo "$PWD"';
      expect(await say(copy, look)).toBe(`original\noriginal\nwhere\n${copy.shownPath}`);
    }
    const fromSpare = await open("4");
    await act(fromSpare, '[ "$(cat ~/where)" = "$HOME" ] && touch at-home');
    expect(await changed(fromSpare)).toEqual(["at-home"]);
    expect(calls).toHaveLength(1);
    expect(filesHolding(store, "poison")).toEqual([]);
  });

  here("a virtual environment runs each copy's own code", async () => {
    const script = `printf '#!/bin/sh\\nexec "%s/.venv/bin/python" -c "import shop; print(shop.NAME)"' "$PWD"`;
    const install = `/usr/bin/python3 -m venv --without-pip .venv && ${script} > .venv/bin/shop &&
      site=$(echo .venv/lib/*/site-packages) && echo "import finder" > $site/shop.pth &&
      echo "import sys; sys.path.append('$PWD/src')" > $site/finder.py && sh .venv/bin/shop`;
    const { open } = await warmFixture(mode, install, { "src/shop.py": "NAME = 'base'\n" });
    const [one, two] = [await open("1"), await open("2")];
    await act(one, `echo "NAME = 'changed'" > src/shop.py`);
    expect(await say(one, "sh .venv/bin/shop")).toBe("changed");
    expect(await say(two, '. .venv/bin/activate && cd / && python -c "import shop; print(shop.NAME)"')).toBe(
      "base",
    );
  });
});

test("a changed manifest, another commit, another base and other settings each run setup again", async () => {
  const { open, start, calls, origin, latest } = await warmFixture();
  const copy = await open("1");
  await act(copy, "echo {} > package.json");
  expect(await copy.setup(INSTALL)).toMatchObject({ passed: true });
  expect(await start("1")).toEqual({ kind: "exists" });

  const ofChange = await open("2", { commit: await copy.capture() });
  expect(await say(ofChange, "cat package.json vendor/lib")).toBe("{}\noriginal");
  expect(await ofChange.setup(INSTALL)).toMatchObject({ passed: true });
  expect(calls).toHaveLength(1);

  await open("3", { env: { NODE_ENV: "production" } });
  commitFiles(origin, { "b.txt": "b\n" });
  await open("4", { base: await latest() });
  expect(calls).toHaveLength(3);
});

test("a warm copy is made from the base, whichever run asks first", async () => {
  const { open, reopen, store } = await warmFixture();
  const cold = await reopen("1");
  await act(cold, "echo poison > new.txt");
  await open("2", { commit: await cold.capture() });
  expect(filesHolding(store, "poison")).toEqual([]);
});

test("a setup that fails or is cancelled leaves nothing, and the run that waited does its own", async () => {
  const { start, store, calls } = await warmFixture();
  const failure = { passed: false };
  expect(await start("1", { setUp: async () => ({ kind: "failed", failure }) })).toEqual({
    kind: "failed",
    failure,
  });
  expect(readdirSync(store)).toEqual([]);

  const [began, cancel] = [Promise.withResolvers(), Promise.withResolvers()];
  const first = start("1", {
    setUp() {
      began.resolve();
      return cancel.promise;
    },
  });
  await began.promise;
  const second = start("2");
  await expect(start("3", { signal: AbortSignal.timeout(50) })).rejects.toThrow(/abort/);
  await pruneWarmCopies(store);
  expect(globSync("*/copy/work/a.txt", { cwd: store })).toHaveLength(1);
  cancel.reject(new Error("cancelled"));
  await expect(first).rejects.toThrow("cancelled");
  expect(await second).toMatchObject({ kind: "copied" });
  expect(calls).toHaveLength(1);
  expect(readdirSync(store)).toHaveLength(1);
});

test("a warm copy that was written to, or that lacks a part, is never used", async () => {
  const { start, open, store, state, calls } = await warmFixture();
  const inStore = (pattern) => join(store, globSync(pattern, { cwd: store })[0]);
  await open("1");
  appendFileSync(inStore("*/kept/work/vendor/lib"), "poison");
  expect(await start("2")).toEqual({ kind: "cold", reason: "something wrote to the warm copy" });
  expect(existsSync(join(state, "runs/2/copy"))).toBe(false);

  expect(await say(await open("3"), "cat vendor/lib")).toBe("original");
  appendFileSync(inStore("*/spare/work/vendor/lib"), "poison");
  expect(await start("4")).toMatchObject({ kind: "cold" });

  await open("4");
  rmSync(inStore("*/spare"), { recursive: true });
  rmSync(inStore("*/kept/index"));
  expect(await start("5")).toMatchObject({
    kind: "cold",
    reason: expect.stringMatching(/could not be copied.*index/),
  });
  expect(calls).toHaveLength(3);
});

test.for([
  [`printf '\\0%s' "$PWD" > addon.node`, "addon.node"],
  [
    "mkdir -p ~/.cache/virtualenvs/shop-1a && touch ~/.cache/virtualenvs/shop-1a/pyvenv.cfg",
    "~/.cache/virtualenvs/shop-1a",
  ],
])("with no sandbox, runs start cold after %s", async ([command, path]) => {
  const { start, calls } = await warmFixture("off", command);
  const cold = { kind: "cold", reason: `setup made ${path}, which would not work in another folder` };
  expect([await start("1"), await start("2")]).toEqual([cold, cold]);
  expect(calls).toHaveLength(1);
});

test.skipIf(peer("bwrap").absent)("a copy that loses its sandbox runs setup again", async () => {
  const { open, reopen } = await warmFixture("required");
  await open("1");
  const copy = await reopen("1", { sandbox: { mode: "off", hidden: [] } });
  expect(await copy.setup(INSTALL)).toMatchObject({ passed: true });
  expect(await say(copy, "vendor/bin/tool")).toBe("original");
});
