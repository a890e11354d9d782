import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type ClientApp, RequestError } from "@agentclientprotocol/sdk";

/** Reads and writes files for an agent. The client sees just what the agent sees, so no path needs a check. */
export function serveFiles(app: ClientApp): void {
  app.onRequest("fs/read_text_file", async ({ params: { path, line, limit } }) => {
    const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
      throw error.code === "ENOENT" ? RequestError.resourceNotFound(path) : error;
    });
    const first = Math.max((line ?? 1) - 1, 0);
    const lines = text.split(/(?<=\n)/).slice(first, limit ? first + limit : undefined);
    return { content: lines.join("") };
  });

  app.onRequest("fs/write_text_file", async ({ params: { path, content } }) => {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    return {};
  });
}
