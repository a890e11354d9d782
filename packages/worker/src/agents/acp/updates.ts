import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Report } from "../adapter.ts";

/** `alive` says only that the agent is not silent. */
export type Print = (report: Report | { kind: "alive" }) => void;

const MAX_MESSAGE = 1_000_000;
const MAX_DETAIL = 10_000;
const ALIVE_MS = 1000;

/** Turns an agent's updates into reports. A message comes in pieces, and is whole at the next step. */
export function followUpdates(print: Print) {
  let message = "";
  let messageId: string | undefined;
  let aliveAt = Number.NEGATIVE_INFINITY;
  /** A tool call may be announced before its arguments are known, and is reported once they are. */
  const unreported = new Map<string, ToolCallUpdate>();
  const reported = new Set<string>();

  function flush(): void {
    if (message) print({ kind: "message", text: message });
    message = "";
  }

  function noteTool(update: ToolCallUpdate): void {
    const id = update.toolCallId;
    if (reported.has(id)) return;
    flush();
    const call = { ...unreported.get(id), ...update };
    const hasBegun = call.status !== undefined && call.status !== "pending";
    if (!hasBegun && Object.keys(call.rawInput ?? {}).length === 0) return void unreported.set(id, call);
    unreported.delete(id);
    reported.add(id);
    const command: unknown = Object(call.rawInput).command;
    const detail = typeof command === "string" ? command : (call.title ?? "");
    const name = call.name ?? call._meta?.toolName ?? call.kind ?? "tool";
    print({ kind: "tool", name: String(name), detail: detail.slice(0, MAX_DETAIL) });
  }

  function take(update: SessionUpdate): void {
    if (performance.now() - aliveAt > ALIVE_MS) {
      aliveAt = performance.now();
      print({ kind: "alive" });
    }
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") noteTool(update);
    if (update.sessionUpdate !== "agent_message_chunk" || update.content.type !== "text") return;
    const isAnother = update.messageId && messageId && update.messageId !== messageId;
    if (isAnother || message.length > MAX_MESSAGE) flush();
    messageId = update.messageId ?? messageId;
    message += update.content.text.slice(-MAX_MESSAGE);
  }

  return {
    take,
    noteTool,
    /** Reports what is left, and gives the last message. */
    end(): string {
      for (const call of [...unreported.values()]) noteTool({ ...call, status: "in_progress" });
      const last = message;
      flush();
      return last;
    },
  };
}
