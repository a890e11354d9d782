import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { longTest, scratchFolder, startProvider } from "@nightloom/testkit";
import { expect, it, onTestFinished } from "vitest";

const long = longTest();

it.skipIf(long.absent)(
  `serves four 30 MB requests of one run within a heap of 512 MB, and refuses one of countless values ${long.note}`,
  async () => {
    await using provider = await startProvider({
      record: false,
      reply: () => ({ text: "ok", delayMs: 200 }),
    });
    const flags = ["--max-old-space-size=512", "--conditions=@nightloom/source"];
    const child = spawn(
      process.execPath,
      [...flags, join(import.meta.dirname, "serve-grant.ts"), provider.url, scratchFolder()],
      {
        stdio: ["ignore", "pipe", "inherit"],
      },
    );
    onTestFinished(() => void child.kill("SIGKILL"));
    const { url, token } = JSON.parse((await once(child.stdout, "data"))[0]);
    async function post(path, content, inChunks = false) {
      const text = `{"model":"pool","max_tokens":9,"messages":[{"role":"user","content":${content}}]}`;
      const body = inChunks ? new Blob([text]).stream() : text;
      const reply = await fetch(url + path, {
        method: "POST",
        headers: { "x-api-key": token },
        body,
        duplex: "half",
      });
      return reply.status;
    }

    // One character beyond Latin-1 doubles the memory that a text takes.
    const large = JSON.stringify(`→${"a line of code\n".repeat(1_900_000)}`);
    const statuses = await Promise.all([
      post("/v1/messages", large),
      post("/v1/messages", large, true),
      post("/v1/chat/completions", large),
      post("/v1/chat/completions", large, true),
      post("/v1/chat/completions", `[${"{},".repeat(10_000_000)}{}]`),
      post("/v1/chat/completions", '"hi"'),
    ]);
    expect(statuses).toEqual([200, 200, 200, 200, 413, 200]);
    expect(provider.load.peak).toBeLessThanOrEqual(2);
  },
);
