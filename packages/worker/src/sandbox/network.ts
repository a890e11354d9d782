// A run with network rules has no network but its own loopback. Unix sockets lead out of it: one to an HTTP
// proxy that knows the rules, and one for each allowed port of this machine.
import { once } from "node:events";
import { mkdir, open, rm } from "node:fs/promises";
import { createServer as createHttpServer, request } from "node:http";
import { connect, createServer, type Server } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { type Address, allows, loopbackPorts } from "./host-rules.ts";

/** Runs inside: listens on loopback for each socket in a folder, then starts the command. */
const RELAY = `
const net = require("node:net"), fs = require("node:fs"), { pipeline } = require("node:stream");
const [folder, program, ...args] = process.argv.slice(1);
const sockets = "/proc/self/fd/" + fs.openSync(folder, "r") + "/";
const relay = (name, port) => new Promise((resolve) => {
  const server = net.createServer({ allowHalfOpen: true }, (client) =>
    pipeline(client, net.connect({ path: sockets + name, allowHalfOpen: true }), client, () => {}));
  server.listen(port, "127.0.0.1", () => resolve(server.address().port));
});
(async () => {
  for (const name of fs.readdirSync(folder)) if (name !== "proxy") await relay(name, Number(name));
  const url = "http://127.0.0.1:" + (await relay("proxy", 0));
  const env = { ...process.env, HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url };
  env.NO_PROXY = env.no_proxy = "localhost,127.0.0.1,::1";
  env.NODE_USE_ENV_PROXY = "1";
  require("node:child_process").spawn("/bin/sh", ["-c", 'exec "$@"', "sh", program, ...args], { env, stdio: "inherit" })
    .on("exit", (code) => process.exit(code ?? 137));
})();
`;

/** The way out of one command's network. `argv` goes in front of the command. */
export type Network = { argv: string[]; refused: Set<string>; close(): void };

export async function openNetwork(folder: string, rules: string[]): Promise<Network> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  const refused = new Set<string>();
  const servers = new Map<string, Server>([["proxy", createProxy(rules, refused)]]);
  for (const port of loopbackPorts(rules)) {
    const server = createServer({ allowHalfOpen: true }, (client) =>
      join(client, dial({ host: "localhost", port })),
    );
    servers.set(String(port), server);
  }

  const clients = new Set<Duplex>();
  // A socket's path may have only about 100 bytes, so the folder is named by a descriptor.
  const handle = await open(folder, "r");
  for (const [name, server] of servers) {
    server.on("connection", (client) => clients.add(client.once("close", () => clients.delete(client))));
    await once(server.listen(`/proc/self/fd/${handle.fd}/${name}`), "listening");
  }
  return {
    argv: [process.execPath, "--input-type=commonjs", "-e", RELAY, folder],
    refused,
    close() {
      for (const server of servers.values()) server.close();
      for (const client of clients) client.destroy();
      void handle.close();
    },
  };
}

const dial = (address: Address) => connect({ ...address, allowHalfOpen: true });

// Either side hanging up ends the connection, which is all that the other needs to know.
const join = (client: Duplex, upstream: Duplex) => pipeline(client, upstream, client, () => {});

const MAX_REFUSALS_KEPT = 20;

function createProxy(rules: string[], refused: Set<string>): Server {
  function admit(target: string): (Address & { path: string }) | undefined {
    const url = URL.parse(target);
    if (url?.protocol !== "http:") return undefined;
    const address = { host: url.hostname, port: Number(url.port || 80) };
    if (allows(rules, address)) return { ...address, path: url.pathname + url.search };
    if (refused.size < MAX_REFUSALS_KEPT) refused.add(`${address.host}:${address.port}`);
    return undefined;
  }

  const proxy = createHttpServer({ requestTimeout: 0 }, (incoming, reply) => {
    const target = admit(incoming.url ?? "");
    if (!target) return void reply.writeHead(403).end("This host is not in the run's `network` list.\n");
    const upstream = request({ ...target, method: incoming.method, headers: incoming.headers, agent: false });
    upstream.on("response", (answer) => {
      pipeline(answer, reply.writeHead(Math.max(answer.statusCode ?? 502, 200), answer.headers), () => {});
    });
    upstream.on("error", () => reply.destroy());
    reply.on("close", () => upstream.destroy());
    incoming.pipe(upstream);
  });
  return proxy.on("connect", (incoming, client, head) => {
    client.on("error", () => client.destroy());
    const target = admit(`http://${incoming.url}`);
    if (!target) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const upstream = dial({ host: target.host, port: target.port });
    upstream.once("connect", () => client.write("HTTP/1.1 200 Connection established\r\n\r\n")).write(head);
    join(client, upstream);
  });
}
