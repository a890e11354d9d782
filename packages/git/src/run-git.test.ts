import { execFileSync } from "node:child_process";
import { createRepository, scratchFolder } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { isolatedEnv, userEnv } from "./environment.ts";
import { runGit } from "./run-git.ts";

const text = `${"größe\r\n".repeat(30_000)}last`;
const here = { cwd: createRepository(scratchFolder(), { big: text }), env: isolatedEnv(process.env) };
const SHOW = ["cat-file", "blob", "HEAD:big"];
// git waits for ever for someone to write to this pipe.
const WAIT = ["ls-files", "--others", "--exclude-from=pipe"];
execFileSync("mkfifo", ["pipe"], { cwd: here.cwd });

it("streams whole lines, however much there is", async () => {
  const lines = [];
  await runGit(SHOW, { ...here, maxBytes: 100, onLine: (line) => lines.push(line) });
  expect(lines.join("\n")).toBe(text);
});

it("takes the exit codes that it is told are answers", async () => {
  expect(await runGit(["config", "no.such"], { ...here, answers: [1] })).toMatchObject({ code: 1 });
});

it.each([
  ["failed", ["-C", ".", "rev-parse", "--verify", "nope"], () => ({}), "git rev-parse failed: fatal: Needed"],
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
