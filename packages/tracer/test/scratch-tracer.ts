import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { scratchFolder } from "@nightloom/testkit";
import { onTestFinished, vi } from "vitest";
import { createTracer, readTraceFile, type TracerOptions } from "../src/index.ts";

export const CALL = {
  slot: "acme/large",
  inputTokens: 1200,
  outputTokens: 80,
  cost: 0.0048,
  waitMs: 30,
  durationMs: 900,
  failovers: [{ slot: "other/small", cause: "rate limit" }],
};

export const scratchFile = () => join(scratchFolder(), "trace.db");

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

/** A tracer that is closed after the test, with its reader and the problems that it has reported. */
export function scratchTracer(options: Partial<TracerOptions> = {}) {
  const { file = scratchFile() } = options;
  const problems: string[] = [];
  const tracer = createTracer({ onProblem: (problem) => problems.push(problem), ...options, file });
  onTestFinished(() => tracer.close({ drainMs: 0 }));
  return { tracer, file, problems, reader: readTraceFile(file) };
}

type Reply = { status: number; headers?: Record<string, string> } | "hang";

/** An HTTP server on loopback that keeps what it is sent. */
export async function startReceiver(reply: (count: number) => Reply = () => ({ status: 200 })) {
  const requests: { path: string; headers: IncomingHttpHeaders; body: Buffer; at: number }[] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    requests.push({ path: request.url ?? "", headers: request.headers, body, at: performance.now() });
    const answer = reply(requests.length);
    if (answer !== "hang") response.writeHead(answer.status, answer.headers).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    bodies: () => requests.map(({ body }) => JSON.parse(body.toString())),
  };
}
