import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { binPath, scratchFolder, scrubbedEnv, writeFiles } from "@nightloom/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { DIFF, FAULT, findsFault, setUp } from "./set-up.ts";

const PATIENT = { timeout: 90_000 };

it("serves reviews to the official client, with progress and cancellation", async () => {
  let hang = false;
  const { folder, provider } = await setUp({
    reply: (request) => (hang ? { fault: "silence" } : findsFault(request)),
  });
  const client = new Client({ name: "test", version: "1" });
  const server = {
    command: process.execPath,
    args: [binPath("council"), "mcp"],
    cwd: folder,
    env: scrubbedEnv(scratchFolder()),
  };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const call = (name, input, options) =>
    client.callTool({ name, arguments: input }, { ...PATIENT, ...options });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["review", "mark", "ledger"]);

  const progress = [];
  const { content, structuredContent: result } = await call(
    "review",
    { diff: DIFF },
    { onprogress: ({ message }) => progress.push(message) },
  );
  expect(result).toMatchObject({ verdict: "fix", findings: [FAULT] });
  expect(content[0].text).toContain("## Council: fix");
  expect(progress).toContain("seat-1 acme/one: reviewed");

  hang = true;
  const stop = new AbortController();
  const cancelled = call("review", { files: ["change.diff"] }, { signal: stop.signal });
  await vi.waitFor(() => expect(provider.load.now).toBe(3), PATIENT);
  stop.abort();
  await expect(cancelled).rejects.toThrow();
  await vi.waitFor(() => expect(provider.load.now).toBe(0), PATIENT);

  const paid = provider.requests.length;
  writeFiles(folder, { "empty.md": "" });
  for (const input of [
    { file: ["a"] },
    { files: [] },
    { diff: "" },
    { files: ["empty.md"] },
    { diff: DIFF, dry_run: true },
  ]) {
    expect(await call("review", input), JSON.stringify(input)).toMatchObject({ isError: true });
  }
  expect(provider.requests).toHaveLength(paid);

  await call("mark", { finding: result.findings[0].id, truth: "real" });
  expect((await call("ledger", {})).structuredContent.marked).toBe(1);
  expect(await call("review", { files: [binPath("council")] })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("is not a file of this repository") }],
  });
});
