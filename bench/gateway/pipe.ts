// The floor for any Node proxy: it pipes bytes both ways and looks at none.
import { createServer, request } from "node:http";

const [port, upstream] = process.argv.slice(2);

createServer({ keepAliveTimeout: 120_000 }, (incoming, response) => {
  const { method, headers, url } = incoming;
  const forwarded = request(`${upstream}${url}`, { method, headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
  });
  incoming.pipe(forwarded.on("error", () => response.destroy()));
}).listen(Number(port), "127.0.0.1");
