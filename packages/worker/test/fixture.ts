import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createRepository, peer, scratchFolder, writeFiles } from "@nightloom/testkit";
import {
  openMirror,
  openWorkingCopy,
  type SandboxOptions,
  type Turn,
  type WorkingCopy,
  type WorkingCopyOptions,
} from "../src/index.ts";

export const TOKEN = "dummy-run-token-0123456789";

/** A turn, with nothing behind the gateway's address unless a test gives its own. */
export const turn = (settings: Pick<Turn, "agent"> & Partial<Turn>): Turn => ({
  brief: "Mend the cart.",
  gateway: { url: "http://127.0.0.1:9", token: TOKEN },
  model: { selector: "@deep" },
  issue: 7,
  ...settings,
});

/** Runs a shell script as the agent. */
export const act = (copy: WorkingCopy, script: string, settings: Partial<Turn> = {}) =>
  copy.runAgent(turn({ agent: { command: ["sh", "-c", script] }, ...settings }));

/** A user's home with a repository and a state folder in it, all with spaces in their paths. */
export async function fixture(files: Record<string, string> = { "a.txt": "a\n" }) {
  const home = writeFiles(join(scratchFolder(), "my home"), { ".profile": "" });
  const origin = createRepository(join(home, "my shop"), files);
  const state = join(home, "the state");
  const hostEnv: Record<string, string> = {
    PATH: process.env.PATH ?? "",
    HOME: home,
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const mirror = await openMirror({
    folder: join(state, "mirror"),
    remote: () => ({ url: origin }),
    env: hostEnv,
  });
  const latest = async () => {
    await mirror.fetch();
    return (await mirror.resolve("refs/heads/main")) ?? "";
  };
  const base = await latest();
  const folder = join(state, "runs/1");
  const open = (options: Partial<WorkingCopyOptions> = {}) =>
    openWorkingCopy({
      folder,
      mirror,
      commit: base,
      sandbox: { mode: "off", hidden: [state] },
      hostEnv,
      ...options,
    });
  const changed = async (copy: WorkingCopy) =>
    (await mirror.changes(base, await copy.capture())).map(({ path }) => path);
  return { home, origin, state, folder, hostEnv, mirror, base, latest, open, changed };
}

/** Where there is a sandbox, a real agent gets no network but the test's own server. */
export const confined = (state: string): SandboxOptions =>
  peer("bwrap").absent ? { mode: "off", hidden: [] } : { mode: "required", hidden: [state], network: [] };

/** The files below a folder that hold a text. */
export function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file).includes(text));
}

/** A fixture whose working copies are in the sandbox. */
export async function sandboxed() {
  const made = await fixture();
  const open = (sandbox: Partial<SandboxOptions> = {}, options: Partial<WorkingCopyOptions> = {}) =>
    made.open({ sandbox: { mode: "required", hidden: [made.state], ...sandbox }, ...options });
  return { ...made, open };
}

/** A server on loopback that answers every request with a text. */
export async function startServer(text: string) {
  const server = createServer((_request, response) => response.end(text));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    server,
    port,
    url: `http://127.0.0.1:${port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
