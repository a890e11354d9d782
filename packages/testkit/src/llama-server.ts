import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { peer } from "./peers.ts";
import { scratchFolder, scrubbedEnv } from "./scratch.ts";
import { tinyModel } from "./tiny-model.ts";

/** `url` is the base URL of all of its APIs, and ends in `/v1`. */
export type LlamaServer = { url: string; close(): Promise<void> };

/** Starts llama.cpp's server on a model named `tiny`, which takes a token for each byte and writes noise. */
export async function startLlamaServer({ context = 2048 } = {}): Promise<LlamaServer> {
  const folder = scratchFolder();
  writeFileSync(join(folder, "tiny.gguf"), tinyModel());
  const settings = `-m tiny.gguf --alias tiny -c ${context} --parallel 1 --threads 1 --host 127.0.0.1 --port 0`;
  const server = execa(peer("llama-server").path, settings.split(" "), {
    cwd: folder,
    env: scrubbedEnv(folder),
    extendEnv: false,
    reject: false,
  });
  const close = async (): Promise<void> => {
    server.kill("SIGKILL");
    await server;
  };
  return new Promise((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (chunk) => {
      log = log.slice(-2000) + chunk;
      const origin = /listening on (http:\S+)\s/.exec(log)?.[1];
      if (origin) resolve({ url: `${origin}/v1`, close });
    });
    void server.then(() => reject(new Error(`llama-server did not start:\n${log}`)));
  });
}
