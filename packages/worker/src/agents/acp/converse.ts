import { readFileSync } from "node:fs";
import {
  type AgentCapabilities,
  type ClientContext,
  type ContentBlock,
  client,
  type McpServer,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type StopReason,
  type Stream,
} from "@agentclientprotocol/sdk";
import type { Report } from "../adapter.ts";
import { serveFiles } from "./files.ts";
import type { Job } from "./job.ts";
import { serveTerminals } from "./terminals.ts";
import { followUpdates, type Print } from "./updates.ts";

/** Holds one turn with an agent, from `initialize` to the end of its reply. */
export async function converse(
  stream: Stream,
  job: Job,
  print: Print,
  cancelled: AbortSignal,
): Promise<void> {
  const updates = followUpdates(print);
  // An agent that loads a conversation first plays all of it back.
  let isPrompted = false;
  const app = client({ name: "nightloom" })
    .onNotification("session/update", ({ params }) => (isPrompted ? updates.take(params.update) : undefined))
    .onRequest("session/request_permission", ({ params }) => {
      updates.noteTool(params.toolCall);
      return permit(params, cancelled.aborted);
    });
  serveFiles(app);
  serveTerminals(app);

  await app.connectWith(stream, async (agent) => {
    const { agentCapabilities: can = {} } = await agent.request("initialize", {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: { fs: { readTextFile: true, writeTextFile: true }, terminal: true },
    });
    const sessionId = await openSession(agent, can, job, print);
    if (cancelled.aborted) return;
    cancelled.addEventListener("abort", () => agent.notify("session/cancel", { sessionId }));

    isPrompted = true;
    const prompt = promptOf(job, can, print);
    const reply = await agent.request("session/prompt", { sessionId, prompt }).catch((error: unknown) => {
      updates.end();
      throw error;
    });
    print(verdictOf(reply.stopReason, updates.end()));
  });
}

/** Some agents pass their provider's error off as their own last message, and end the turn as usual. */
const ERROR_AS_MESSAGE = /^(Error: |\[API Error).*$/;

function verdictOf(stopReason: StopReason, lastMessage: string): Report {
  if (stopReason !== "end_turn") return { kind: "error", message: `its reply ended early (${stopReason})` };
  return ERROR_AS_MESSAGE.test(lastMessage.trim())
    ? { kind: "error", message: lastMessage.trim() }
    : { kind: "done" };
}

/** Nobody is there to ask, and the sandbox is what bounds an agent. "Always" would be saved in its settings. */
function permit({ options }: RequestPermissionRequest, isCancelled: boolean): RequestPermissionResponse {
  const allow =
    options.find(({ kind }) => kind === "allow_once") ?? options.find(({ kind }) => kind === "allow_always");
  if (!allow || isCancelled) return { outcome: { outcome: "cancelled" } };
  return { outcome: { outcome: "selected", optionId: allow.optionId } };
}

async function openSession(
  agent: ClientContext,
  can: AgentCapabilities,
  job: Job,
  print: Print,
): Promise<string> {
  const settings: NewSessionRequest = { cwd: process.cwd(), mcpServers: serversOf(job, can, print) };
  const canResume = Boolean(can.sessionCapabilities?.resume);
  const sessionId = job.session ?? (await agent.request("session/new", settings)).sessionId;
  if (job.session)
    await agent.request(canResume ? "session/resume" : "session/load", { ...settings, sessionId });
  print({ kind: "session", id: canResume || can.loadSession ? sessionId : "" });
  return sessionId;
}

function serversOf({ mcp, variables }: Job, can: AgentCapabilities, print: Print): McpServer[] {
  const env = variables.flatMap((name) => {
    const value = process.env[name];
    return value === undefined ? [] : [{ name, value }];
  });
  return Object.entries(mcp).flatMap(([name, server]): McpServer[] => {
    if ("command" in server) {
      const [command = "", ...args] = server.command;
      return [{ name, command, args, env }];
    }
    if (can.mcpCapabilities?.http) return [{ type: "http", name, url: server.url, headers: [] }];
    print({ kind: "warning", message: `The agent takes no MCP server by URL, so it works without ${name}.` });
    return [];
  });
}

function promptOf({ prompt, images }: Job, can: AgentCapabilities, print: Print): ContentBlock[] {
  const text: ContentBlock = { type: "text", text: prompt };
  if (images.length > 0 && !can.promptCapabilities?.image) {
    print({ kind: "warning", message: "The agent takes no images, so it works from the text alone." });
    return [text];
  }
  const pictures = images.map(
    ({ mediaType, file }): ContentBlock => ({
      type: "image",
      mimeType: mediaType,
      data: readFileSync(file, "base64"),
    }),
  );
  return [text, ...pictures];
}
