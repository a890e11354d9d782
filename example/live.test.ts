import { join } from "node:path";
import {
  councilReply,
  peer,
  ROOT,
  scratchFolder,
  scrubbedEnv,
  startGitHub,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const emulator = peer("emulate");

function playModels({ model, prompt, tools, turn }) {
  if (prompt.includes("Oslo"))
    return model === "three"
      ? "It is sunny."
      : { toolCalls: [{ name: "get_weather", input: { city: "Oslo" } }] };
  if (tools.length === 0) return councilReply(prompt) ?? "OK";
  return turn === 0
    ? { toolCalls: [{ name: "write", input: { path: "greeting.txt", content: "hello\n" } }] }
    : "Done.";
}

async function live(args, env = {}) {
  await using provider = await startProvider({ reply: playModels });
  const own = writeFiles(scratchFolder(), {
    "nightloom.yaml": `providers: { own: { baseUrl: "${provider.url}" } }\nmodels: { "own/*": { price: { input: 1, output: 1 } } }`,
    "pool.txt": "own/one 4\nown/two 4\nown/three 4\n",
  });
  return await execa(
    process.execPath,
    [join(ROOT, "example/live.ts"), "--config", join(own, "nightloom.yaml"), ...args],
    {
      env: scrubbedEnv(scratchFolder(), { TMPDIR: scratchFolder(), ...env }),
      extendEnv: false,
      reject: false,
      all: true,
    },
  );
}

test("test:live names the model that calls no tool, and works an issue on the local forge", async () => {
  const { exitCode, stdout, all } = await live([]);
  expect(stdout, all).toMatch(/FAILED +own\/three over messages: expected a tool call/);
  expect(stdout, all).toMatch(/ok +an issue on the local forge.*\n5 passed, 2 failed$/);
  expect(exitCode).toBe(1);
}, 300_000);

test.skipIf(emulator.absent)(
  `test:live opens a pull request on GitHub, unless issues are queued there ${emulator.note}`,
  async () => {
    const github = await startGitHub();
    onTestFinished(() => github.close());
    const remote = await github.createRepository();
    const { url, token } = remote.options;

    const { all } = await live(["--repo", url], { GITHUB_TOKEN: token });
    expect(all).toMatch(/ok +an issue on http/);
    expect(await remote.pulls()).toHaveLength(1);

    await remote.createIssue({ title: "Real work", labels: ["ready-for-agent"] });
    expect(await live(["--repo", url], { GITHUB_TOKEN: token })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("throwaway"),
    });
  },
  300_000,
);
