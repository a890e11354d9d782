import { z } from "zod";
import {
  type Adapter,
  MCP_START_MS,
  PATIENCE_MS,
  type Report,
  reader,
  type Start,
  sizesOf,
  toolCall,
} from "./adapter.ts";
import { mcpJson } from "./mcp.ts";

const tokens = z.number().catch(0);

const result = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  api_error_status: z.number().nullish(),
  permission_denials: z.array(z.object({ tool_name: z.string() })).catch([]),
  total_cost_usd: z.number().catch(0),
  modelUsage: z
    .record(
      z.string(),
      z.object({
        inputTokens: tokens,
        cacheCreationInputTokens: tokens,
        cacheReadInputTokens: tokens,
        outputTokens: tokens,
      }),
    )
    .catch({}),
});

const line = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("system"),
    session_id: z.string(),
    mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).catch([]),
  }),
  z.object({
    type: z.literal("assistant"),
    error: z.string().optional(),
    message: z.object({
      content: z.array(
        z.object({
          text: z.string().optional(),
          name: z.string().optional(),
          input: z.looseObject({}).optional(),
        }),
      ),
    }),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: z.literal("rejected"), resetsAt: z.number().optional() }),
  }),
  result,
]);

const TOOLS = "Bash,Edit,Write,Read,Glob,Grep,NotebookEdit";
const MODEL_VARIABLES = [
  "ANTHROPIC_DEFAULT_OPUS_MODEL",
  "ANTHROPIC_DEFAULT_SONNET_MODEL",
  "ANTHROPIC_DEFAULT_HAIKU_MODEL",
];
const EFFORTS = ["low", "medium", "high", "xhigh", "max"];

function modelSettings({ gateway, model, ownUrl }: Start): Record<string, string> {
  if (!gateway) return ownUrl ? { ANTHROPIC_BASE_URL: ownUrl } : {};
  const { context, output } = sizesOf(model);
  return {
    ...Object.fromEntries(MODEL_VARIABLES.map((name) => [name, model.selector])),

    ANTHROPIC_BASE_URL: gateway.url,
    ANTHROPIC_AUTH_TOKEN: gateway.token,
    API_TIMEOUT_MS: String(PATIENCE_MS),
    API_FORCE_IDLE_TIMEOUT: "0",
    CLAUDE_ENABLE_STREAM_WATCHDOG: "0",
    CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS: String(PATIENCE_MS),
    CLAUDE_STREAM_IDLE_TIMEOUT_MS: String(PATIENCE_MS),
    CLAUDE_CODE_MAX_RETRIES: "1",
    CLAUDE_CODE_MAX_CONTEXT_TOKENS: String(context),
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(output),
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1",
  };
}

function userMessage({ prompt, images }: Start): string {
  const pictures = images.map(({ mediaType, data }) => ({
    type: "image",
    source: { type: "base64", media_type: mediaType, data: Buffer.from(data).toString("base64") },
  }));
  const content = [...pictures, { type: "text", text: prompt }];
  return `${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`;
}

function readResult(event: z.output<typeof result>): Report[] {
  const usage = { input: 0, output: 0, cost: event.total_cost_usd };
  for (const model of Object.values(event.modelUsage)) {
    usage.input += model.inputTokens + model.cacheCreationInputTokens + model.cacheReadInputTokens;
    usage.output += model.outputTokens;
  }
  const reports: Report[] = [
    { kind: "usage", usage },
    ...event.permission_denials.map(
      ({ tool_name }): Report => ({ kind: "tool", name: tool_name, detail: "was denied" }),
    ),
  ];
  if (!event.is_error) return [...reports, { kind: "done" }];
  const message = event.result ?? event.errors?.join("; ") ?? event.subtype;
  if (event.api_error_status === 429) return [...reports, { kind: "plan-limit", message }];
  const isLogin = event.api_error_status === 401 || message.includes("/login");
  return [...reports, { kind: "error", message, cause: isLogin ? "login" : undefined }];
}

export const claude: Adapter = {
  install: "npm install --global @anthropic-ai/claude-code",

  login: {
    vendor: "anthropic",
    file: ".credentials.json",
    folder: ".claude",
    variable: "CLAUDE_CONFIG_DIR",
    tokens: ["CLAUDE_CODE_OAUTH_TOKEN"],
    address: "ANTHROPIC_BASE_URL",
    hosts: ["api.anthropic.com", "platform.claude.com", "claude.ai"],
    remedy: "run `claude setup-token`, and set CLAUDE_CODE_OAUTH_TOKEN to what it prints",
  },

  start(start) {
    const { gateway, model, ownModel, folder, session, mcp } = start;
    const name = gateway ? model.selector : ownModel;
    const thinksNot = model.thinking === "off" || (gateway && !model.thinking);
    const allowed = [TOOLS, ...Object.keys(mcp).map((server) => `mcp__${server}`)].join(",");
    return {
      args: [
        ...["--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
        ...["--input-format", "stream-json"],
        // The repository's own settings could name another base URL, hooks and MCP servers.
        ...["--setting-sources", "user", "--strict-mcp-config", "--mcp-config", `${folder}/mcp.json`],
        ...["--permission-mode", "acceptEdits", "--tools", TOOLS, "--allowedTools", allowed],
        ...(name ? ["--model", name] : []),
        ...(model.thinking && EFFORTS.includes(model.thinking) ? ["--effort", model.thinking] : []),
        ...(session ? ["--resume", session] : []),
      ],
      env: {
        CLAUDE_CONFIG_DIR: folder,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_TELEMETRY: "1",
        MCP_TIMEOUT: String(MCP_START_MS),
        ...(thinksNot && { MAX_THINKING_TOKENS: "0" }),
        ...modelSettings(start),
      },
      files: { "settings.json": "{}", "mcp.json": mcpJson(mcp) },
      input: userMessage(start),
    };
  },

  read: reader(line, (event): Report[] => {
    switch (event.type) {
      case "system": {
        const warnings = event.mcp_servers
          .filter(({ status }) => status !== "connected" && status !== "pending")
          .map(
            ({ name, status }): Report => ({
              kind: "warning",
              message: `The agent works without the MCP server ${name} (${status}).`,
            }),
          );
        return [{ kind: "session", id: event.session_id }, ...warnings];
      }
      case "rate_limit_event": {
        const { resetsAt } = event.rate_limit_info;
        return [
          { kind: "plan-limit", message: "the plan's limit is reached", until: resetsAt && resetsAt * 1000 },
        ];
      }
      case "assistant":
        // An API error comes dressed as a message, and then again as the result.
        if (event.error) return [];
        return event.message.content.map(({ text = "", name, input }) =>
          name ? toolCall(name, input) : { kind: "message", text },
        );
      case "result":
        return readResult(event);
    }
  }),
};
