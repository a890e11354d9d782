import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { peer, startProvider } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { confined, fixture, TOKEN, turn } from "./fixture.ts";

const bwrap = peer("bwrap");
const agent = { acp: ["node", join(import.meta.dirname, "acp-agent.ts")] };
const play = (copy, script, settings = {}) =>
  copy.runAgent(turn({ agent, brief: JSON.stringify(script), ...settings }));

describe.skipIf(bwrap.absent)(`an agent's requests ${bwrap.note}`, () => {
  it("are answered, and its files and terminals stay inside the sandbox", async () => {
    const { open, changed, home, state } = await fixture({ "a.txt": "1\n2\n3\n" });
    const [hidden, outside] = [join(home, "notes.txt"), join(home, "outside.txt")];
    writeFileSync(hidden, "private");
    const copy = await open({ sandbox: confined(state) });
    const options = ["reject_once", "allow_always", "allow_once"].map((kind) => ({
      kind,
      name: kind,
      optionId: kind,
    }));
    const script = 'cat "$FILE" 2>/dev/null; echo ééé; echo made > c.txt; exit 4';
    const requests = [
      ["session/request_permission", { toolCall: { toolCallId: "1" }, options }],
      ["fs/read_text_file", { path: join(copy.path, "a.txt"), line: 2, limit: 1 }],
      ["fs/read_text_file", { path: hidden }],
      ["fs/write_text_file", { path: join(copy.path, "new/b.txt"), content: "b" }],
      ["fs/write_text_file", { path: outside, content: "x" }],
      ["terminal/create", { command: "sh", args: ["-c", script], env: [{ name: "FILE", value: hidden }] }],
      ["terminal/wait_for_exit"],
      ["terminal/output"],
      ["terminal/create", { command: "printf ééé", outputByteLimit: 3 }],
      ["terminal/wait_for_exit"],
      ["terminal/output"],
      ["terminal/create", { command: "sleep 600" }],
      ["terminal/kill"],
      ["terminal/wait_for_exit"],
      ["terminal/release"],
      ["terminal/output"],
    ];
    const results = JSON.parse((await play(copy, { requests })).summary);

    expect(results.slice(0, 3)).toEqual([
      { outcome: { outcome: "selected", optionId: "allow_once" } },
      { content: "2\n" },
      "refused",
    ]);
    expect([7, 10, 13, 15].map((at) => results[at])).toMatchObject([
      { output: "ééé\n", truncated: false, exitStatus: { exitCode: 4 } },
      { output: "é", truncated: true },
      { signal: "SIGKILL" },
      "refused",
    ]);
    expect(existsSync(outside)).toBe(false);
    expect(await changed(copy)).toEqual(["c.txt", "new/b.txt"]);
  });
});

it("a turn is cancelled through the protocol, and what the agent cannot take is said", async () => {
  const copy = await (await fixture()).open();
  const stop = new AbortController();
  const outcome = play(
    copy,
    { end: "wait" },
    {
      agent: { ...agent, mcp: { web: { url: "http://127.0.0.1:9/mcp" } } },
      images: [{ mediaType: "image/png", data: Buffer.from("x") }],
      signal: stop.signal,
    },
  );
  await expect.poll(() => existsSync(join(copy.path, "waiting")), { timeout: 60_000 }).toBe(true);
  stop.abort();
  expect(await outcome).toMatchObject({ kind: "stopped", why: "aborted", lastMessages: ["[] Cancelled."] });
  expect(copy.warnings).toEqual([
    expect.stringContaining("without web"),
    expect.stringContaining("no images"),
  ]);
});

it("a turn that does not end normally says why", async () => {
  const copy = await (await fixture()).open();
  for (const [end, kind, message] of [
    [{ result: { stopReason: "max_tokens" } }, "failed", "ended early (max_tokens)"],
    [{ error: { code: -32000, message: "Log in" } }, "unavailable", "passEnv"],
    ["exit", "failed", "exited with code 3"],
  ])
    expect(await play(copy, { end })).toMatchObject({ kind, message: expect.stringContaining(message) });
});

for (const name of ["qwen", "copilot"]) {
  const program = peer(name);
  describe.skipIf(program.absent || bwrap.absent)(`${name} ${program.note} ${bwrap.note}`, () => {
    it("fails when the gateway refuses, and picks up its conversation", async () => {
      await using provider = await startProvider({
        reply({ prompt, turn }) {
          if (prompt.includes("Go on.")) return "**NEEDS ANSWER:** Euros?";
          if (turn > 0) return { status: 402, message: "The budget is spent." };
          return { text: "Looking.", toolCalls: [{ name: "glob", input: { pattern: "*" } }] };
        },
      });
      const { open, state } = await fixture();
      const copy = await open({ sandbox: confined(state) });
      const settings = {
        agent: { acp: [program.path, "--acp"] },
        gateway: { url: provider.url, token: TOKEN },
      };

      const first = await copy.runAgent(turn(settings));
      expect(first).toMatchObject({ kind: "failed", message: expect.stringContaining("budget is spent") });
      const second = await copy.runAgent(turn({ ...settings, brief: "All over again.", resume: "Go on." }));
      expect(second).toMatchObject({ kind: "asked", question: "Euros?", resumed: true });
      expect(JSON.stringify(provider.requests.at(-1).messages)).toContain("Mend the cart.");
    });
  });
}
