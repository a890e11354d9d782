import { execFileSync, spawn } from "node:child_process";
import { closeSync, constants, existsSync, openSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createRepository, scratchFolder } from "@nightloom/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isolatedEnv, userEnv } from "./environment.ts";
import { runGit } from "./run-git.ts";

const text = `${"größe\r\n".repeat(30_000)}last`;
const cwd = createRepository(join(scratchFolder(), "it's $HOME"), { big: text });
const SHOW = ["cat-file", "blob", "HEAD:big"];
// git waits for ever for someone to write to this pipe.
const WAIT = ["ls-files", "--others", "--exclude-from=pipe"];
execFileSync("mkfifo", ["pipe"], { cwd });

/** Only a pipe that has a reader can be opened for writing without a wait. */
function isWaitedOn() {
  try {
    closeSync(openSync(join(cwd, "pipe"), constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}

describe.each([false, true])("with local: %s", (local) => {
  const here = { cwd, env: isolatedEnv(process.env), local };

  it("streams whole lines, however much there is", async () => {
    const lines = [];
    await runGit(SHOW, { ...here, maxBytes: 100, onLine: (line) => lines.push(line) });
    expect(lines.join("\n")).toBe(text);
  });

  it("takes the exit codes that it is told are answers", async () => {
    expect(await runGit(["config", "no.such"], { ...here, answers: [1] })).toMatchObject({ code: 1 });
  });

  it.each([
    [
      "failed",
      ["-C", ".", "rev-parse", "--verify", "nope"],
      () => ({}),
      "git rev-parse failed: fatal: Needed",
    ],
    ["failed", SHOW, () => ({ cwd: `${here.cwd}/nope` }), "does not exist"],
    ["not-installed", SHOW, () => ({ env: { PATH: here.cwd } }), "not on PATH"],
    ["too-large", SHOW, () => ({ maxBytes: 100 }), "over 100 bytes"],
    ["timeout", WAIT, () => ({ timeoutMs: 50 }), "within 0.05 s"],
    ["aborted", WAIT, () => ({ signal: AbortSignal.timeout(50) }), "cancelled"],
    ["aborted", SHOW, () => ({ signal: AbortSignal.abort() }), "cancelled"],
  ])("throws %s", async (kind, args, options, words) => {
    await expect(runGit(args, { ...here, ...options() })).rejects.toMatchObject({
      kind,
      message: expect.stringContaining(words),
    });
  });

  it("is not pointed elsewhere by the variables of a git hook", async () => {
    const env = userEnv({ ...here.env, GIT_DIR: "/nowhere" });
    expect((await runGit(["ls-files"], { ...here, env })).out).toContain("big\n");
  });

  it("passes on any argument, variable and input as it is", async () => {
    const hard = fc.constantFrom(..."'\"\\$`%;!~#=:\n\t *-é\u0081\u0088😀", "$(exit)", "\\000", "%s");
    const words = fc.array(fc.oneof(hard, fc.string())).map((parts) => parts.join(""));
    const show = ["-c", 'alias.show-all=!printf "%s|" "$GIT_WORD" "$OTHER" "$1"; cat; :', "show-all"];
    await fc.assert(
      fc.asyncProperty(words, words, fc.uint8Array({ maxLength: 300 }), async (word, variable, input) => {
        const env = { ...here.env, GIT_WORD: variable, OTHER: "a b" };
        const { out } = await runGit([...show, word], { ...here, env, input, encoding: "latin1" });
        expect(Buffer.from(out, "latin1")).toEqual(
          Buffer.concat([Buffer.from(`${variable}|a b|${word}|`), input]),
        );
      }),
      { numRuns: 40 },
    );
  });

  it("refuses an argument that holds a NUL", async () => {
    await expect(runGit(["cat-file", "blob", "HEAD:bi\0g"], here)).rejects.toThrow("null bytes");
  });

  it("keeps apart commands that run at once, and one from the next", async () => {
    const read = (env) =>
      runGit(["var", "GIT_EDITOR"], { ...here, env: { ...here.env, ...env }, answers: "any" });
    const names = Array.from({ length: 8 }, (_, at) => `editor-${at}`);
    const results = await Promise.all(names.map((GIT_EDITOR) => read({ GIT_EDITOR })));
    expect(results.map(({ out }) => out.trim())).toEqual(names);
    expect((await read({})).out).not.toContain("editor-");
  });

  it("says that git was killed, whatever the answers", async () => {
    const killed = runGit(["-c", "alias.die=!kill -KILL $PPID", "die"], { ...here, answers: "any" });
    await expect(killed).rejects.toMatchObject({
      kind: "killed",
      message: expect.stringContaining("SIGKILL"),
    });
  });

  it("leaves no git, however soon after its start it is stopped", async () => {
    for (let delay = 0; delay < 20; delay++) {
      await runGit(["version"], here);
      const stopping = new AbortController();
      const running = runGit(WAIT, { ...here, input: "x", signal: stopping.signal });
      for (const until = performance.now() + delay / 20; performance.now() < until; );
      stopping.abort();
      await expect(running).rejects.toMatchObject({ kind: "aborted" });
      expect(isWaitedOn()).toBe(false);
    }
  });

  it("ends git with the group of processes that started it", async () => {
    const script = `import { runGit } from "${import.meta.dirname}/run-git.ts";
      await runGit(${JSON.stringify(WAIT)}, ${JSON.stringify(here)});`;
    const caller = spawn(process.execPath, ["--input-type=module", "-e", script], { detached: true });
    const writer = await open(join(cwd, "pipe"), "w");
    process.kill(-caller.pid, "SIGKILL");
    await expect.poll(isWaitedOn, { timeout: 20_000 }).toBe(false);
    await writer.close();
  });

  it("leaves no lock behind when it is stopped", async () => {
    const stopping = new AbortController();
    const hook = `${scratchFolder()}/reference-transaction`;
    writeFileSync(hook, "#!/bin/sh\nexec sleep 2\n", { mode: 0o755 });
    const args = ["-c", `core.hooksPath=${dirname(hook)}`, "update-ref", "refs/heads/new", "HEAD"];
    const running = runGit(args, { ...here, signal: stopping.signal });
    await expect.poll(() => existsSync(join(cwd, ".git/refs/heads/new.lock"))).toBe(true);
    stopping.abort();
    await expect(running).rejects.toMatchObject({ kind: "aborted" });
    expect(existsSync(join(cwd, ".git/refs/heads/new.lock"))).toBe(false);
  });
});
