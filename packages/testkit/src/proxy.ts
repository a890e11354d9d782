import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "./scratch.ts";

const LOGIN = "worker:p@ss word";

/**
 * A company's proxy on loopback. It wants a password, opens tunnels only to port 443, and answers in them with
 * its own certificate. `hosts` gives the server on loopback for each name; no other name can be reached.
 */
export async function startProxy(hosts: Record<string, string>) {
  const { generate } = await import("selfsigned");
  const altNames = Object.keys(hosts).map((value) => ({ type: 2 as const, value }));
  const { private: key, cert } = await generate([{ name: "commonName", value: "proxy" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "basicConstraints", cA: true },
      { name: "subjectAltName", altNames },
    ],
  });
  /** The URL of each request that it was given. */
  const seen: string[] = [];
  const isKnown = ({ headers }: IncomingMessage) => headers["proxy-authorization"] === `Basic ${btoa(LOGIN)}`;

  function forward(url: URL, incoming: IncomingMessage, response: ServerResponse): void {
    seen.push(url.href);
    const server = hosts[url.hostname];
    if (!server) return void response.writeHead(502).end();
    const { method, headers } = incoming;
    const sent = request(new URL(url.pathname + url.search, server), { method, headers }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(sent.on("error", () => response.destroy()));
  }

  const inTunnel = createTlsServer({ key, cert }, (incoming, response) =>
    forward(new URL(`https://${incoming.headers.host}${incoming.url}`), incoming, response),
  );
  const proxy = createServer((incoming, response) => {
    if (isKnown(incoming)) forward(new URL(incoming.url ?? ""), incoming, response);
    else response.writeHead(407, { "proxy-authenticate": "Basic" }).end();
  });
  const tunnels: { destroy(): void }[] = [];
  proxy.on("connect", (incoming, socket) => {
    tunnels.push(socket.on("error", () => socket.destroy()));
    if (!isKnown(incoming))
      socket.end("HTTP/1.1 407 Log in\r\nProxy-Authenticate: Basic\r\nConnection: close\r\n\r\n");
    else if (!incoming.url?.endsWith(":443")) socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    else socket.write("HTTP/1.1 200 OK\r\n\r\n", () => inTunnel.emit("connection", socket));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const login = LOGIN.split(":").map(encodeURIComponent).join(":");
  const url = `http://${login}@127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const authority = join(writeFiles(scratchFolder(), { "ca.pem": cert }), "ca.pem");
  return {
    seen,
    env: { HTTP_PROXY: url, HTTPS_PROXY: url, NODE_EXTRA_CA_CERTS: authority },
    [Symbol.dispose](): void {
      for (const tunnel of tunnels) tunnel.destroy();
      proxy.close().closeAllConnections();
    },
  };
}
