import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { peer, ROOT, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { diagnoseWorker } from "../src/index.ts";
import { findProgram } from "../src/process/paths.ts";
import { act, sandboxed, turn } from "./fixture.ts";

const bwrap = peer("bwrap");

describe.skipIf(bwrap.absent)(`the sandbox ${bwrap.note}`, () => {
  it("hides the user's home, the state folder, other runs and the conductor's process", async () => {
    const { open, home, state, folder } = await sandboxed();
    writeFiles(home, { ".netrc": "dummy-secret" });
    writeFiles(state, { token: "dummy-secret", "runs/2/work/a.txt": "dummy-secret" });
    const copy = await open();
    const files = [
      `${home}/.netrc`,
      `${state}/token`,
      `${state}/runs/2/work/a.txt`,
      `${folder}/record.json`,
      `/proc/${process.pid}/cmdline`,
    ];
    const script = files.map((file) => `cat "${file}" 2>/dev/null || echo hidden`).join("; ");
    const allHidden = files.map(() => "hidden").join("\n");
    expect((await copy.setup(script))?.output).toBe(allHidden);
    expect(await act(copy, script)).toMatchObject({ summary: allHidden });
    expect((await copy.runCheck(script)).output).toBe(allHidden);
  });

  it("lets commands write only their working copy and their own home, and use git there", async () => {
    const { open, home, mirror, changed, state } = await sandboxed();
    const copy = await open();
    const outside = [join(home, "written"), join(mirror.folder, "objects/written")];
    await act(
      copy,
      `${outside.map((file) => `touch "${file}"`).join("; ")}; echo b > a.txt; git commit -qam b && touch ~/cached`,
    );
    expect(outside.filter(existsSync)).toEqual([]);
    expect(await changed(copy)).toEqual(["a.txt"]);
    expect(await act(copy, "ls ~")).toMatchObject({ summary: "cached" });
    expect(await copy.runCheck("touch ~/cached && ! test -w /usr/bin")).toMatchObject({ passed: true });
    const other = await open({}, { folder: join(state, "runs/2") });
    expect(await other.runCheck("test -e ~/cached")).toMatchObject({ passed: false });
  });

  it("shows a Node and a pnpm that are installed in the user's home, read-only, and nothing beside them", async () => {
    const { open, home, hostEnv } = await sandboxed();
    const node = join(home, ".nvm/versions/node/v24/bin/node");
    const modules = join(home, ".local/lib/node_modules");
    cpSync(process.execPath, node);
    cpSync(realpathSync(join(ROOT, "node_modules/pnpm")), join(modules, "pnpm"), { recursive: true });
    const { bin, version } = JSON.parse(readFileSync(join(modules, "pnpm/package.json"), "utf8"));
    mkdirSync(join(home, ".local/bin"));
    symlinkSync(join("../lib/node_modules/pnpm", bin.pnpm), join(home, ".local/bin/pnpm"));
    writeFiles(home, { ".local/share/keyrings/login": "dummy-secret" });

    const copy = await open(
      {},
      {
        hostEnv: {
          ...hostEnv,
          PATH: `${dirname(node)}:${home}/.local/bin:${dirname(bwrap.path)}:/usr/bin:/bin`,
        },
      },
    );
    const result = await copy.runCheck(
      `node -p process.execPath; pnpm --version; test -w "${node}" || ls "${home}/.local"`,
    );
    expect(result.output.split("\n")).toEqual([node, version, "bin", "lib"]);
  });

  it("runs a script that is named by its absolute path, and names `mounts` when it needs more", async () => {
    const { open } = await sandboxed();
    const tools = writeFiles(scratchFolder(), {
      "agent.sh": "#!/bin/sh\necho ran",
      "agent.mjs": 'import "./lib.mjs";',
      "lib.mjs": 'console.log("ran");',
    });
    chmodSync(join(tools, "agent.sh"), 0o755);
    const copy = await open();
    for (const command of [
      [`${tools}/agent.sh`],
      ["sh", `${tools}/agent.sh`],
      ["sh", "-c", `true && A=1 '${tools}/agent.sh'`],
      ["node", `${tools}/lib.mjs`],
    ]) {
      expect(await copy.runAgent(turn({ agent: { command } }))).toMatchObject({
        kind: "finished",
        summary: "ran",
      });
    }
    const needsMore = turn({ agent: { command: ["node", `${tools}/agent.mjs`] } });
    expect(await copy.runAgent(needsMore)).toMatchObject({
      kind: "failed",
      message: expect.stringContaining("`mounts`"),
    });
    expect((await copy.runCheck(`cat ${tools}/lib.mjs`)).output).toContain("`mounts`");
    expect(await (await open({ mounts: [tools] })).runAgent(needsMore)).toMatchObject({ summary: "ran" });
  });

  it("puts a mounted file of the user's home in the scratch home, and writes only where it says :rw", async () => {
    const { open, home } = await sandboxed();
    writeFiles(home, { ".npmrc": "fund=false", "shared/.keep": "" });
    const copy = await open({ mounts: [join(home, ".npmrc"), join(home, "shared:rw")] });
    const { output } = await copy.runCheck("cat ~/.npmrc; touch ~/shared/new; echo > ~/.npmrc");
    expect(output).toMatch(/^fund=false.*PATH:rw/s);
    expect(existsSync(join(home, "shared/new"))).toBe(true);
    await expect(open({ mounts: [join(home, "nothing")] })).rejects.toMatchObject({ badInput: true });
  });

  it("shows the system and the toolchains, and nothing else", async () => {
    const { open, hostEnv, origin } = await sandboxed();
    const keys = { ".env.local": "dummy", ".envrc": "dummy", "api/.env": "dummy" };
    writeFiles(origin, { ...keys, "bin/tool": "#!/bin/sh\necho tool" });
    chmodSync(join(origin, "bin/tool"), 0o755);
    const PATH = `${hostEnv.PATH}:${origin}:${origin}/bin`;
    const copy = await open({ checkouts: [origin] }, { hostEnv: { ...hostEnv, PATH } });
    const inCheckout = [...Object.keys(keys), ".git/config"].map((name) => join(origin, name));
    const elsewhere = [join(ROOT, "package.json"), "/var/log", "/srv", "/etc/fstab", "/etc/environment"];
    const look = [...inCheckout, ...elsewhere].map((path) => `test -e "${path}" && echo "${path}"`);
    const write = ["/", "/dev", "/tmp", "/dev/shm"].map((path) => `test -w ${path} && echo ${path}`);
    const { output } = await copy.runCheck([...look, "tool", "awk 'BEGIN { print 1 }'", ...write].join("; "));
    expect(output.split("\n")).toEqual(["tool", "1", "/tmp", "/dev/shm"]);
  });

  it("ends a command that passes its memory or its processes, and says so", async () => {
    const { open } = await sandboxed();
    const copy = await open({ memoryGb: 0.1, processes: 20 });
    const memory = await copy.runCheck(`node -e 'const b = Buffer.alloc(2e8, 1); setTimeout(() => b, 1e5)'`);
    expect(memory).toMatchObject({ passed: false, output: expect.stringContaining("0.1 GB of memory") });
    expect(await act(copy, "for i in $(seq 30); do sleep 100 & done; wait")).toMatchObject({
      kind: "failed",
      message: expect.stringContaining("more than 20 processes"),
    });
    expect(copy.warnings).toEqual([
      expect.stringContaining("limits.memoryGb"),
      expect.stringContaining("limits.processes"),
    ]);
    expect(
      (await copy.runCheck("cat /proc/self/oom_score_adj; prlimit -u -o SOFT --noheadings")).output,
    ).toMatch(/^1000\s+1024$/);
  });
});

describe("without bubblewrap", () => {
  it("`auto` warns once and goes on, while `required` and network rules refuse", async () => {
    const { open, hostEnv: usual, state } = await sandboxed();
    const PATH = scratchFolder();
    symlinkSync(findProgram("git", usual.PATH) ?? "", join(PATH, "git"));
    const hostEnv = { ...usual, PATH };

    const copy = await open({ mode: "auto" }, { hostEnv });
    expect(await copy.runCheck("true")).toMatchObject({ passed: true });
    expect(copy).toMatchObject({ sandboxed: false, warnings: [expect.stringContaining("no sandbox")] });
    await expect(open({ mode: "required" }, { hostEnv })).rejects.toMatchObject({
      badInput: true,
      remedy: expect.stringContaining("bubblewrap"),
    });
    await expect(open({ mode: "auto", network: [] }, { hostEnv })).rejects.toThrow(
      "`network` needs the sandbox",
    );

    const settings = {
      agent: { use: "codex" as const },
      sandbox: { mode: "required" as const, hidden: [] },
      hostEnv,
      folder: join(state, "not/yet"),
      minFreeDisk: 1e18,
    };
    expect(await diagnoseWorker(settings)).toMatchObject([
      { name: "git", status: "ok" },
      { name: "agent", status: "fail", remedy: expect.stringContaining("@openai/codex") },
      { name: "sandbox", status: "fail" },
      { name: "disk", status: "fail" },
    ]);
  });
});
