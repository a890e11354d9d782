import { z } from "zod";
import {
  type Adapter,
  effortOf,
  MCP_START_MS,
  PATIENCE_MS,
  type Report,
  reader,
  type Start,
  sizesOf,
} from "./adapter.ts";

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({
    type: z.literal("item.started"),
    item: z.union([z.object({ command: z.string() }), z.object({ server: z.string(), tool: z.string() })]),
  }),
  z.object({
    type: z.literal("item.completed"),
    item: z.discriminatedUnion("type", [
      z.object({ type: z.literal("agent_message"), text: z.string() }),
      z.object({ type: z.literal("file_change"), changes: z.array(z.object({ path: z.string() })) }),
    ]),
  }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z
      .object({ input_tokens: z.number(), output_tokens: z.number() })
      .catch({ input_tokens: 0, output_tokens: 0 }),
  }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);

// A shell snapshot would write the environment, with the run's token, to a file.
const SWITCHED_OFF = [
  "shell_snapshot",
  "apps",
  "plugins",
  "hooks",
  "multi_agent",
  "goals",
  "image_generation",
  "daemon_auto_start",
  "unbounded_connection_retries",
];

function settingsFor({
  gateway,
  model,
  ownModel,
  ownUrl,
}: Start): Record<string, string | number | boolean | undefined> {
  const common = {
    ...Object.fromEntries(SWITCHED_OFF.map((feature) => [`features.${feature}`, false])),
    // Codex's own sandbox cannot run inside ours.
    sandbox_mode: "danger-full-access",
    approval_policy: "never",
    check_for_update_on_startup: false,
    "analytics.enabled": false,
    project_doc_max_bytes: 0,
    // A login shell would replace PATH.
    allow_login_shell: false,
    model_reasoning_effort: effortOf(model),
  };
  if (!gateway)
    return { ...common, model: ownModel, openai_base_url: ownUrl, cli_auth_credentials_store: "file" };
  return {
    ...common,
    model: model.selector,
    model_context_window: sizesOf(model).context,
    web_search: "disabled",
    model_provider: "nightloom",
    "model_providers.nightloom.name": "Nightloom",
    "model_providers.nightloom.base_url": `${gateway.url}/v1`,
    "model_providers.nightloom.env_key": "NIGHTLOOM_RUN_TOKEN",
    "model_providers.nightloom.wire_api": "responses",
    "model_providers.nightloom.request_max_retries": 1,
    "model_providers.nightloom.stream_max_retries": 1,
    "model_providers.nightloom.stream_idle_timeout_ms": PATIENCE_MS,
  };
}

function serverSettings({ mcp, variables }: Start): [string, unknown][] {
  return Object.entries(mcp).flatMap(([name, server]) => {
    const place =
      "url" in server
        ? server
        : { command: server.command[0], args: server.command.slice(1), env_vars: variables };
    // Codex waits only for a server that is required.
    const settings = {
      ...place,
      required: true,
      startup_timeout_sec: MCP_START_MS / 1000,
      default_tools_approval_mode: "approve",
    };
    return Object.entries(settings).map(([key, value]): [string, unknown] => [
      `mcp_servers.${name}.${key}`,
      value,
    ]);
  });
}

/** Codex gives the reset only in words and local time: "at 3:05 PM", or "at Dec 27th, 2026 3:05 PM". */
function resetTime(message: string, now: Date): number | undefined {
  const [, day, time] = /try again at (?:(\w+ \d+\w\w, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(message) ?? [];
  const parsed = Date.parse(`${day?.replace(/(?<=\d)\w\w,/, ",") ?? now.toDateString()} ${time}`);
  // The seconds are cut off, so the reset may be up to a minute later.
  return time && parsed ? parsed + 60_000 : undefined;
}

const PLAN_LIMIT = /usage limit|out of credits|spend cap|quota exceeded/i;
const NO_LOGIN = /\b401\b|(sign|log) in again|to use codex with your chatgpt plan/i;

function readFailure(message: string, now: Date): Report {
  if (PLAN_LIMIT.test(message)) return { kind: "plan-limit", message, until: resetTime(message, now) };
  return {
    kind: "error",
    message,
    cause: NO_LOGIN.test(message) ? "login" : undefined,
  };
}

export const codex: Adapter = {
  install: "npm install --global @openai/codex",

  login: {
    vendor: "openai",
    file: "auth.json",
    folder: ".codex",
    variable: "CODEX_HOME",
    tokens: [],
    address: "OPENAI_BASE_URL",
    hosts: ["chatgpt.com", "auth.openai.com", "api.openai.com"],
    remedy: "run `codex login`",
  },

  start(start) {
    const { gateway, folder, workingCopy, session, images } = start;
    const settings = [...Object.entries(settingsFor(start)), ...serverSettings(start)].filter(
      ([, value]) => value !== undefined,
    );
    return {
      args: [
        ...(session ? ["exec", "resume"] : ["exec"]),
        ...images.flatMap(({ file }) => ["--image", file]),
        ...["--json", "--skip-git-repo-check"],
        ...settings.flatMap(([key, value]) => ["--config", `${key}=${JSON.stringify(value)}`]),
        ...(session ? [session, "-"] : ["-"]),
      ],
      env: { CODEX_HOME: folder, ...(gateway && { NIGHTLOOM_RUN_TOKEN: gateway.token }) },
      // Codex reads a repository's own settings only where it trusts the repository.
      files: { "config.toml": `[projects.${JSON.stringify(workingCopy)}]\ntrust_level = "untrusted"\n` },
    };
  },

  read: reader(line, (event, now): Report[] => {
    switch (event.type) {
      case "thread.started":
        return [{ kind: "session", id: event.thread_id }];
      case "item.started":
        if ("server" in event.item)
          return [{ kind: "tool", name: event.item.server, detail: event.item.tool }];
        return [{ kind: "tool", name: "shell", detail: event.item.command }];
      case "item.completed":
        if (event.item.type === "agent_message") return [{ kind: "message", text: event.item.text }];
        return event.item.changes.map(({ path }) => ({ kind: "tool", name: "edit", detail: path }));
      case "turn.completed":
        return [
          { kind: "usage", usage: { input: event.usage.input_tokens, output: event.usage.output_tokens } },
          { kind: "done" },
        ];
      case "turn.failed":
        return [readFailure(event.error.message, now)];
    }
  }),
};
