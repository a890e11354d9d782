import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { peer, ROOT, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { diagnoseWorker, type SandboxOptions, type WorkingCopyOptions } from "../src/index.ts";
import { findProgram } from "../src/process/paths.ts";
import { act, fixture, TOKEN, turn } from "./fixture.ts";

const bwrap = peer("bwrap");

async function sandboxed() {
  const made = await fixture();
  const open = (sandbox: Partial<SandboxOptions> = {}, options: Partial<WorkingCopyOptions> = {}) =>
    made.open({ sandbox: { mode: "required", hidden: [made.state], ...sandbox }, ...options });
  return { ...made, open };
}

async function startServer(text: string) {
  const server = createServer((_request, response) => response.end(text));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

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
    expect(await copy.runCheck("test -e ~/cached && ! test -w /usr")).toMatchObject({ passed: true });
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

  it("with network rules, reaches only the gateway and the hosts on the list", async () => {
    using gateway = await startServer("gateway");
    using listed = await startServer("listed");
    using unlisted = await startServer("unlisted");
    const { open } = await sandboxed();
    const copy = await open({ network: [`127.0.0.1:${listed.port}`] });
    const script = `
      const http = require("node:http"), proxy = new URL(process.env.HTTP_PROXY);
      const direct = (url) => fetch(url).then((reply) => reply.text(), () => "unreachable");
      const ask = (method, path) => new Promise((resolve) => http.request({ host: proxy.hostname, port: proxy.port, method, path })
        .on("response", (reply) => resolve(reply.statusCode)).on("connect", (reply) => resolve(reply.statusCode)).end());
      const all = (url) => Promise.all([direct(url), ask("GET", url), ask("CONNECT", new URL(url).host)]);
      Promise.all([process.env.OPENAI_BASE_URL, "${listed.url}", "${unlisted.url}"].map(all))
        .then((results) => { console.log(results.join(" ")); process.exit(1); });`;
    const outcome = await copy.runAgent(
      turn({ agent: { command: ["node", "-e", script] }, gateway: { url: gateway.url, token: TOKEN } }),
    );
    expect(outcome.lastMessages).toEqual(["gateway,200,200 listed,200,200 unreachable,403,403"]);
    expect(outcome).toMatchObject({ message: expect.stringContaining(`refused 127.0.0.1:${unlisted.port}`) });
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
    await expect(open({ mode: "required" }, { hostEnv })).rejects.toMatchObject({ badInput: true });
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
