import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { zstdDecompressSync } from "node:zlib";

type Reply = { text: string } | { command: string } | { status: number; error: object };

/** Just enough of the Responses API for Codex, which speaks nothing else. Plays its replies in order. */
export async function startResponses(...replies: Reply[]) {
  const requests: { headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    if (request.headers.upgrade) return void response.writeHead(426).end();
    if (request.method !== "POST") return void response.writeHead(404).end();
    const sent = Buffer.concat(await request.toArray());
    const body = String(request.headers["content-encoding"] === "zstd" ? zstdDecompressSync(sent) : sent);
    const id = `r${requests.push({ headers: request.headers, body })}`;
    const reply = replies[requests.length - 1] ?? replies.at(-1) ?? { text: "" };
    if ("status" in reply)
      return void response.writeHead(reply.status).end(JSON.stringify({ error: reply.error }));

    const item =
      "text" in reply
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: reply.text }] }
        : {
            type: "function_call",
            call_id: id,
            name: "exec_command",
            arguments: JSON.stringify({ cmd: reply.command }),
          };
    const events = [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: { id, ...item } },
      {
        type: "response.completed",
        response: { id, usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 } },
      },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
