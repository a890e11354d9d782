import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Events } from "./dialect.ts";
import type { Answer } from "./script.ts";

export function sendJson(
  response: ServerResponse,
  status: number,
  body: string | object,
  headers = {},
): void {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  response.writeHead(status, {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(text),
    ...headers,
  });
  response.end(text);
}

/** Sends a whole body, or the half of it that comes before a cut or a stall. */
export function sendWhole(response: ServerResponse, body: object, { fault, headers }: Answer): void {
  if (fault !== "cut" && fault !== "stall") {
    sendJson(response, 200, body, headers);
    return;
  }
  const text = JSON.stringify(body);
  response.writeHead(200, { "content-type": "application/json", ...headers });
  response.write(text.slice(0, text.length / 2), () => fault === "cut" && response.destroy());
}

/** Sends a stream's events, with the answer's delays and its fault. */
export async function sendEvents(response: ServerResponse, events: Events, answer: Answer): Promise<void> {
  const { fault, headers, eventDelayMs } = answer;
  const unended = fault === "cut" || fault === "stall";
  response.writeHead(200, { "content-type": "text/event-stream", ...headers });
  for (const event of [...events.opening, ...events.content, ...(unended ? [] : events.closing)]) {
    if (response.destroyed) return;
    response.write(event);
    if (eventDelayMs) await sleep(eventDelayMs);
  }
  if (fault === "cut") response.write(":\n", () => response.destroy());
  else if (!unended) response.end();
}
