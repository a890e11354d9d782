import type { ZodType } from "zod";
import type { AgentEvent, AgentModel, AgentUsage, McpServers, TurnImage } from "./turn.ts";

/** What an adapter needs to start its agent. */
export type Start = {
  /** Nothing with `login: own`. */
  gateway: { url: string; token: string } | undefined;
  model: AgentModel;
  /** With `login: own`: the model, if the user chose one. */
  ownModel: string | undefined;
  /** With `login: own`: the address, if the user chose one. */
  ownUrl: string | undefined;
  /** A folder of the agent's own, for its settings and conversations. */
  folder: string;
  workingCopy: string;
  /** The conversation to pick up. */
  session: string | undefined;
  prompt: string;
  /** Those that go with the prompt. Each is also a file. */
  images: (TurnImage & { file: string })[];
  /** Whether the prompt or the conversation holds any image. */
  seesImages: boolean;
  mcp: McpServers;
  /** The names of the variables that every command of the run gets, and so each MCP server must. */
  variables: string[];
};

/** One fact from an agent's structured output. */
export type Report =
  | AgentEvent
  | { kind: "session"; id: string }
  /** Of the whole conversation, earlier turns included. */
  | { kind: "usage"; usage: AgentUsage }
  /** It works on, with less than it was given. */
  | { kind: "warning"; message: string }
  | { kind: "done" }
  | { kind: "error"; message: string; cause?: "login" | undefined }
  | { kind: "plan-limit"; message: string; until?: number | undefined };

/** How to start an agent. The token goes only in `env`. */
export type Invocation = {
  args: string[];
  env: Record<string, string>;
  /** Written to the agent's folder. */
  files?: Record<string, string>;
  /** Its standard input, when that is not the bare prompt. */
  input?: string;
};

/** All that is particular to one coding agent. `start` and `read` are pure. */
export type Adapter = {
  /** How to get the program. */
  install: string;
  /** For an agent that ships with this package: the script that Node starts. */
  bundled?(): string;
  /** Files that the agent needs in the scratch home, by path. */
  homeFiles?: Record<string, string> | undefined;
  start(start: Start): Invocation;
  /** What the agent would load from the top of a repository, whatever it is told. */
  obeys?: string[];
  /** A file in its folder. When that goes, the agent cancels its turn in good order. */
  lifeline?: string;
  /** Reads one line of output. */
  read(line: unknown, now: Date): Report[];
  /** For an agent that can use the user's own plan. */
  login?: {
    /** Whose models the plan reaches. */
    vendor: string;
    /** The login is `file` in the folder that `variable` names, or else in `folder` under the home. */
    file: string;
    folder: string;
    variable: string;
    /** Variables that stand in for the file. */
    tokens: string[];
    /** The variable with which a user sends the agent to another address than `hosts`. */
    address: string;
    hosts: string[];
    remedy: string;
  };
};

/** The gateway may queue a request and hold its reply for long; only the run's own limits end the wait. */
export const PATIENCE_MS = 24 * 60 * 60_000;

/** Sizes for a model that the catalogue does not know, with room for a prompt beside the reply. */
export function sizesOf({ context = 128_000, maxOutput = 16_384 }: AgentModel): {
  context: number;
  output: number;
} {
  return { context, output: Math.min(maxOutput, 32_000, Math.floor(context / 4)) };
}

/** The thinking level as OpenAI's APIs name it. */
export function effortOf({ thinking }: AgentModel): string | undefined {
  return thinking === "off" ? "none" : thinking;
}

/** How long an MCP server may take to start. `npx` may have to fetch it first. */
export const MCP_START_MS = 120_000;

/** Makes a reader from the shapes of the lines that matter. Any other line says nothing. */
export function reader<T>(shape: ZodType<T>, read: (line: T, now: Date) => Report[]): Adapter["read"] {
  return (line, now) => {
    const parsed = shape.safeParse(line);
    return parsed.success ? read(parsed.data, now) : [];
  };
}

const TELLING_ARGUMENTS = ["command", "path", "file_path", "filePath", "pattern"];

/** A tool call, by the argument that says most about it. */
export function toolCall(name: string, input: Record<string, unknown> = {}): Report {
  const telling = TELLING_ARGUMENTS.map((key) => input[key]).find((value) => typeof value === "string");
  // Only the top level, since deep nesting would make JSON.stringify throw.
  const shallow = (_key: string, value: unknown) =>
    value !== input && value instanceof Object ? "…" : value;
  return { kind: "tool", name, detail: telling ?? JSON.stringify(input, shallow) };
}
