import { z } from "zod";
import {
  type Adapter,
  effortOf,
  MCP_START_MS,
  PATIENCE_MS,
  type Report,
  reader,
  sizesOf,
  toolCall,
} from "./adapter.ts";
import type { McpServers } from "./turn.ts";

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step_start"), sessionID: z.string() }),
  z.object({ type: z.literal("text"), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal("tool_use"),
    part: z.object({ tool: z.string(), state: z.object({ input: z.looseObject({}).optional() }) }),
  }),
  z.object({ type: z.literal("step_finish"), part: z.object({ reason: z.string() }) }),
  z.object({
    type: z.literal("error"),
    error: z.object({ name: z.string(), data: z.object({ message: z.string().optional() }).optional() }),
  }),
]);

const SWITCHED_OFF = [
  "PROJECT_CONFIG",
  "CLAUDE_CODE",
  "AUTOUPDATE",
  "MODELS_FETCH",
  "DEFAULT_PLUGINS",
  "LSP_DOWNLOAD",
  "EXTERNAL_SKILLS",
];

function serversOf(mcp: McpServers): object {
  const entries = Object.entries(mcp).map(([name, server]) => {
    const kind = "url" in server ? { type: "remote", oauth: false } : { type: "local" };
    return [name, { ...kind, ...server, timeout: MCP_START_MS }];
  });
  return Object.fromEntries(entries);
}

export const opencode: Adapter = {
  install: "npm install --global opencode-ai",

  // Plugins load from these in spite of --pure and OPENCODE_DISABLE_PROJECT_CONFIG.
  obeys: [".opencode", "opencode.json", "opencode.jsonc"],

  // Without these, every run would first download OpenCode's kit for writing plugins.
  homeFiles: {
    ".config/opencode/node_modules/.keep": "",
    ".config/opencode/package-lock.json": '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}',
  },

  start({ gateway, model, folder, session, images, seesImages, mcp }) {
    const name = `nightloom/${model.selector}`;
    const config = {
      model: name,
      small_model: name,
      enabled_providers: ["nightloom"],
      share: "disabled",
      snapshot: false,
      formatter: false,
      lsp: false,
      mcp: serversOf(mcp),
      provider: {
        nightloom: {
          npm: "@ai-sdk/openai-compatible",
          options: {
            baseURL: `${gateway?.url}/v1`,
            apiKey: "{env:NIGHTLOOM_RUN_TOKEN}",
            timeout: false,
            headerTimeout: false,
            chunkTimeout: PATIENCE_MS,
          },
          models: {
            [model.selector]: {
              limit: sizesOf(model),
              modalities: { input: seesImages ? ["text", "image"] : ["text"], output: ["text"] },
              options: { reasoningEffort: effortOf(model) },
            },
          },
        },
      },
    };
    return {
      args: [
        "run",
        "--format",
        "json",
        "--auto",
        "--pure",
        "--model",
        name,
        ...(session ? ["--session", session] : ["--title", "Nightloom"]),
        ...images.flatMap(({ file }) => ["--file", file]),
      ],
      env: {
        ...Object.fromEntries(SWITCHED_OFF.map((feature) => [`OPENCODE_DISABLE_${feature}`, "1"])),
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DB: `${folder}/opencode.db`,
        NIGHTLOOM_RUN_TOKEN: gateway?.token ?? "",
      },
    };
  },

  read: reader(line, (event): Report[] => {
    switch (event.type) {
      case "step_start":
        return [{ kind: "session", id: event.sessionID }];
      case "text":
        return [{ kind: "message", text: event.part.text }];
      case "tool_use":
        return [toolCall(event.part.tool, event.part.state.input)];
      case "error":
        return [{ kind: "error", message: event.error.data?.message ?? event.error.name }];
      case "step_finish": {
        const { reason } = event.part;
        if (reason === "tool-calls") return [];
        return [
          reason === "stop"
            ? { kind: "done" }
            : { kind: "error", message: `its reply ended early (${reason})` },
        ];
      }
    }
  }),
};
