// A provider that answers at once and reads nothing, so that only the proxies are measured.
import { createServer } from "node:http";

const reply = JSON.stringify({
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "large",
  choices: [
    { index: 0, message: { role: "assistant", content: "Done. ".repeat(30) }, finish_reason: "stop" },
  ],
  usage: { prompt_tokens: 250, completion_tokens: 45, total_tokens: 295 },
});
const headers = { "content-type": "application/json", "content-length": reply.length };

createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
  request.resume().on("end", () => response.writeHead(200, headers).end(reply));
}).listen(Number(process.argv[2]), "127.0.0.1");
