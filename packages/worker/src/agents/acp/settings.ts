// The protocol has no way to name a model's address. So every agent gets the usual variables, and the
// settings of each agent that is known to need its own.
import { type Invocation, PATIENCE_MS, type Start, sizesOf } from "../adapter.ts";
import { claude } from "../claude.ts";
import { mcpJson } from "../mcp.ts";
import { opencode } from "../opencode.ts";

type Settings = Pick<Invocation, "env" | "files">;

export function settingsFor(start: Start): Settings {
  // MCP servers and images go through the protocol.
  const bare = { ...start, mcp: {}, images: [] };
  const all = [usual(start), copilot(start), qwen(start), claude.start(bare), opencode.start(bare)];
  return {
    env: Object.assign({}, ...all.map(({ env }) => env)),
    files: Object.assign({}, ...all.map(({ files }) => files)),
  };
}

function usual({ gateway, model }: Start): Settings {
  return {
    env: {
      OPENAI_BASE_URL: `${gateway?.url}/v1`,
      OPENAI_API_KEY: gateway?.token ?? "",
      OPENAI_MODEL: model.selector,
      ANTHROPIC_MODEL: model.selector,
    },
  };
}

function copilot({ gateway, model, folder, mcp, variables }: Start): Settings {
  const { context, output } = sizesOf(model);
  // Through the protocol, it takes only servers that have a URL.
  const programs = Object.fromEntries(Object.entries(mcp).filter(([, server]) => "command" in server));
  const env = Object.fromEntries(variables.map((name) => [name, `\${${name}}`]));
  return {
    env: {
      COPILOT_HOME: `${folder}/copilot`,
      COPILOT_PROVIDER_BASE_URL: `${gateway?.url}/v1`,
      COPILOT_PROVIDER_API_KEY: gateway?.token ?? "",
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: String(context - output),
      COPILOT_PROVIDER_MAX_OUTPUT_TOKENS: String(output),
      COPILOT_MODEL: model.selector,
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
    },
    files: { "copilot/mcp-config.json": mcpJson(programs, { tools: ["*"], env }) },
  };
}

function qwen({ model, folder, seesImages }: Start): Settings {
  const settings = {
    // It would guess these from the model's name, and a selector tells it nothing.
    model: {
      generationConfig: { contextWindowSize: sizesOf(model).context, modalities: { image: seesImages } },
    },
    // By default it pays a model to judge its commands, to take notes and to suggest the next prompt.
    tools: { approvalMode: "default", toolSearch: { enabled: false } },
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
    ui: { enableFollowupSuggestions: false },
  };
  return {
    env: {
      QWEN_CODE_SYSTEM_SETTINGS_PATH: `${folder}/qwen.json`,
      QWEN_CODE_LEGACY_MCP_BLOCKING: "1",
      QWEN_CODE_NO_RELAUNCH: "true",
      QWEN_CODE_API_TIMEOUT_MS: String(PATIENCE_MS),
      QWEN_STREAM_IDLE_TIMEOUT_MS: String(PATIENCE_MS),
      QWEN_TELEMETRY_ENABLED: "false",
      QWEN_USAGE_STATISTICS_ENABLED: "false",
    },
    files: { "qwen.json": JSON.stringify(settings) },
  };
}
