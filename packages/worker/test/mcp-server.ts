// A small MCP server with one tool, `look`. As a program, it speaks on standard input and output.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

function answer({ id, method, params }, found) {
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "test", version: "1" },
    },
    "tools/list": {
      tools: [
        {
          name: "look",
          description: `Would find: ${found}`,
          inputSchema: { type: "object", properties: {} },
        },
      ],
    },
    "tools/call": { content: [{ type: "text", text: `Found: ${found}` }] },
  }[method];
  const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  return JSON.stringify({ jsonrpc: "2.0", id, ...outcome });
}

export async function serveMcp(found) {
  const server = createServer(async (request, reply) => {
    if (request.method !== "POST") return reply.writeHead(405).end();
    const message = await json(request);
    if (message.id === undefined) return reply.writeHead(202).end();
    reply.writeHead(200, { "content-type": "application/json" }).end(answer(message, found));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, [Symbol.dispose]: () => server.close() };
}

if (import.meta.main) {
  const found = `${process.env.DOCS_TOPIC}, and the state is ${existsSync(process.argv[2]) ? "seen" : "hidden"}`;
  for await (const line of createInterface(process.stdin)) {
    const message = JSON.parse(line);
    if (message.id !== undefined) console.log(answer(message, found));
  }
}
