// Any agent that speaks the Agent Client Protocol. The protocol's client is a program of its own, which runs
// in the sandbox with the agent. So the files and terminals that the agent asks it for are confined too.
import { findPackageJSON } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { type Adapter, reader } from "../adapter.ts";
import { opencode } from "../opencode.ts";
import type { Job } from "./job.ts";
import { settingsFor } from "./settings.ts";

const LIFELINE = "running";

/** What to do about an agent that asks for a login. */
export const ACP_LOGIN: string =
  "add to agent.acp the arguments that make it use OPENAI_BASE_URL, or name its own key in passEnv";

const line = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("session"), id: z.string() }),
  z.object({ kind: z.literal("message"), text: z.string() }),
  z.object({ kind: z.literal("tool"), name: z.string(), detail: z.string() }),
  z.object({ kind: z.literal("warning"), message: z.string() }),
  z.object({ kind: z.literal("error"), message: z.string(), cause: z.literal("login").optional() }),
  z.object({ kind: z.literal("done") }),
]);

/** The client's script, the package that holds it, and a file of the library that it loads. */
export function acpClient(): { script: string; folder: string; library: string } {
  return {
    script: fileURLToPath(import.meta.resolve("#acp-client")),
    folder: dirname(findPackageJSON(import.meta.url) ?? ""),
    library: fileURLToPath(import.meta.resolve("@agentclientprotocol/sdk")),
  };
}

export const acp: Omit<Adapter, "install"> = {
  obeys: [".qwen", ".gemini", ".mcp.json", ...(opencode.obeys ?? [])],
  homeFiles: opencode.homeFiles,
  lifeline: LIFELINE,

  start(start) {
    const job: Job = {
      prompt: start.prompt,
      images: start.images.map(({ mediaType, file }) => ({ mediaType, file })),
      session: start.session,
      mcp: start.mcp,
      variables: start.variables,
      lifeline: `${start.folder}/${LIFELINE}`,
    };
    const { env, files } = settingsFor(start);
    return { args: [], env, files: { ...files, [LIFELINE]: "" }, input: JSON.stringify(job) };
  },

  read: reader(line, (report) => [report]),
};
