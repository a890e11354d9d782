// The HTTP proxy through which a command reaches the hosts that its rules allow.
import { createServer, request as httpRequest, type IncomingMessage, type RequestOptions } from "node:http";
import { request as httpsRequest } from "node:https";
import { connect, isIP, type Server } from "node:net";
import { unescape as decode } from "node:querystring";
import { type Duplex, pipeline } from "node:stream";
import { messageOf } from "@nightloom/format";
import type { Env } from "@nightloom/git";
import { type Address, allows, ruleFor } from "./host-rules.ts";
import { ownProxyFor } from "./own-proxy.ts";

export type CommandProxy = {
  /** Not yet listening. */
  server: Server;
  /** The rules that would have let the refused requests through. */
  refused: Set<string>;
  /** Why allowed requests failed. */
  faults: Set<string>;
  close(): void;
};

const MOST_NOTED = 10;
const LONGEST_HOST = 253;
/** Each connection takes two of the conductor's file descriptors. */
const MOST_CONNECTIONS = 1024;

export function createProxy(rules: string[], host: Env): CommandProxy {
  const refused = new Set<string>();
  const faults = new Set<string>();
  const note = (notes: Set<string>, text: string) => notes.size < MOST_NOTED && notes.add(text);

  /** Decides by the name alone, so that a refused name is never looked up. */
  function admit(url: URL | null): Address | undefined {
    if (url?.protocol !== "http:" || url.hostname.length > LONGEST_HOST) return undefined;
    const address = { host: url.hostname, port: Number(url.port || 80) };
    if (allows(rules, address)) return address;
    note(refused, ruleFor(address));
    return undefined;
  }
  const noteFault = (address: Address, error: unknown) =>
    note(faults, `${ruleFor(address)}: ${messageOf(error)}`);

  const server = createServer({ requestTimeout: 0 }, async (incoming, reply) => {
    const url = URL.parse(incoming.url ?? "");
    const address = admit(url);
    if (!url || !address) return void reply.writeHead(403).end(REFUSAL);
    const left = new AbortController();
    reply.on("close", () => left.abort());
    try {
      const answer = await forward(incoming, url, address, host, left.signal);
      reply.writeHead(Math.max(answer.statusCode ?? 502, 200), answer.headers);
      pipeline(answer, reply, () => {});
    } catch (error) {
      if (!left.signal.aborted) noteFault(address, error);
      reply.destroy();
    }
  });
  server.on("connect", async (incoming, client, head) => {
    client.on("error", () => client.destroy());
    const address = admit(URL.parse(`http://${incoming.url}`));
    if (!address) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const left = new AbortController();
    client.on("close", () => left.abort());
    try {
      const upstream = await tunnel(address, host, left.signal);
      client.write("HTTP/1.1 200 Connection established\r\n\r\n");
      upstream.write(head);
      join(client, upstream);
    } catch (error) {
      if (!left.signal.aborted) noteFault(address, error);
      client.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    }
  });
  return { server, refused, faults, close: closer(server) };
}

const REFUSAL = "This host is not in the run's `network` list.\n";

/** Bounds a server's connections, and gives a way to end it with all of them. */
export function closer(server: Server): () => void {
  const clients = new Set<Duplex>();
  server.maxConnections = MOST_CONNECTIONS;
  server.on("connection", (client) => clients.add(client.once("close", () => clients.delete(client))));
  return () => {
    server.close();
    for (const client of clients) client.destroy();
  };
}

/** Either side hanging up ends the connection, which is all that the other needs to know. */
export function join(client: Duplex, upstream: Duplex): void {
  pipeline(client, upstream, client, () => {});
}

const bare = (host: string): string => host.replace(/^\[|\]$/g, "");

function forward(incoming: IncomingMessage, url: URL, address: Address, host: Env, signal: AbortSignal) {
  const own = ownProxyFor(address, "http", host);
  const path = url.pathname + url.search;
  // The Host header is the allowed name too, since a server that hosts many sites goes by it.
  const options = { method: incoming.method, headers: { ...incoming.headers, host: url.host }, signal };
  const request = own
    ? askProxy(own, { ...options, path: url.origin + path })
    : httpRequest({ ...options, host: bare(address.host), port: address.port, path, agent: false });
  incoming.pipe(request);
  return new Promise<IncomingMessage>((resolve, reject) =>
    request.on("response", resolve).on("error", reject),
  );
}

function tunnel(address: Address, host: Env, signal: AbortSignal): Promise<Duplex> {
  const own = ownProxyFor(address, "https", host);
  return new Promise((resolve, reject) => {
    if (!own) {
      const socket = connect({ host: bare(address.host), port: address.port, allowHalfOpen: true, signal });
      return void socket.on("connect", () => resolve(socket)).on("error", reject);
    }
    const path = `${address.host}:${address.port}`;
    const request = askProxy(own, { method: "CONNECT", path, headers: { host: path }, signal });
    request.on("error", reject).on("connect", ({ statusCode }, socket, head) => {
      if (statusCode === 200) {
        socket.unshift(head);
        return resolve(socket);
      }
      socket.destroy();
      reject(new Error(`your own proxy answered ${statusCode}`));
    });
    request.end();
  });
}

function askProxy(proxy: URL, options: RequestOptions) {
  const login = Buffer.from(`${decode(proxy.username)}:${decode(proxy.password)}`).toString("base64");
  const host = bare(proxy.hostname);
  return (proxy.protocol === "https:" ? httpsRequest : httpRequest)({
    ...options,
    host,
    servername: isIP(host) ? "" : host,
    port: proxy.port,
    headers: { ...options.headers, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) },
    agent: false,
  });
}
