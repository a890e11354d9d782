import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { type Adapter, PATIENCE_MS, type Report, reader, sizesOf, toolCall } from "./adapter.ts";
import { mcpJson } from "./mcp.ts";

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("session"), id: z.string() }),
  z.object({
    type: z.literal("tool_execution_start"),
    toolName: z.string(),
    args: z.looseObject({}).optional(),
  }),
  z.object({
    type: z.literal("message_end"),
    message: z.object({
      role: z.literal("assistant"),
      content: z.array(z.object({ text: z.string().optional() })),
      stopReason: z.string(),
      errorMessage: z.string().optional(),
    }),
  }),
]);

export const pi: Adapter = {
  install: "reinstall the conductor, which brings pi along",

  bundled() {
    const library = fileURLToPath(import.meta.resolve("@earendil-works/pi-coding-agent"));
    return join(dirname(library), "bundle/cli.js");
  },

  start({ gateway, model, folder, session, images, seesImages, mcp }) {
    const { context, output } = sizesOf(model);
    const provider = {
      baseUrl: `${gateway?.url}/v1`,
      api: "openai-completions",
      apiKey: "$NIGHTLOOM_RUN_TOKEN",
      // The plainest form of the API, which every provider behind the gateway accepts.
      compat: { supportsStore: false, supportsDeveloperRole: false, maxTokensField: "max_tokens" },
      models: [
        {
          id: model.selector,
          contextWindow: context,
          maxTokens: output,
          reasoning: Boolean(model.thinking),
          input: seesImages ? ["text", "image"] : ["text"],
        },
      ],
    };
    const settings = {
      defaultProvider: "nightloom",
      defaultModel: model.selector,
      httpIdleTimeoutMs: PATIENCE_MS,
      retry: { maxRetries: 1, baseDelayMs: 500 },
      compaction: { reserveTokens: output, keepRecentTokens: Math.min(20_000, Math.floor(context / 4)) },
    };
    return {
      args: [
        ...["--print", "--mode", "json", "--no-approve", "--no-extensions", "--no-context-files"],
        ...(Object.keys(mcp).length > 0 ? ["--extension", "builtin:mcp"] : []),
        ...["--provider", "nightloom", "--model", model.selector, "--session-dir", `${folder}/sessions`],
        ...(model.thinking ? ["--thinking", model.thinking] : []),
        ...(session ? ["--session", session] : []),
        ...images.map(({ file }) => `@${file}`),
      ],
      env: {
        PI_CODING_AGENT_DIR: folder,
        PI_OFFLINE: "1",
        PI_TELEMETRY: "0",
        NIGHTLOOM_RUN_TOKEN: gateway?.token ?? "",
      },
      files: {
        "models.json": JSON.stringify({ providers: { nightloom: provider } }),
        "mcp.json": mcpJson(mcp, { exposure: "direct" }),
        "settings.json": JSON.stringify(settings),
      },
    };
  },

  read: reader(line, (event): Report[] => {
    if (event.type === "session") return [{ kind: "session", id: event.id }];
    if (event.type === "tool_execution_start") return [toolCall(event.toolName, event.args)];
    const { content, stopReason, errorMessage } = event.message;
    const said: Report = { kind: "message", text: content.map((part) => part.text ?? "").join("") };
    if (stopReason === "toolUse") return [said];
    if (stopReason === "stop") return [said, { kind: "done" }];
    return [said, { kind: "error", message: errorMessage ?? `its reply ended early (${stopReason})` }];
  }),
};
