import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

/** A request to a forge. `json` is its parsed body, if it has one. */
export type ForgeRequest = {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: Record<string, string>;
  body: Buffer;
  json?: Record<string, unknown>;
};

/** A request with its answer. The status is 0 while there is none, and stays so if the connection was cut. */
export type Exchange = ForgeRequest & { status: number };

/** Scripts a fault. `pass` lets the forge act. Give a reply, "reset" to cut the connection, or nothing to pass. */
export type Interceptor = (
  request: ForgeRequest,
  pass: () => Promise<Response>,
) => Response | "reset" | undefined | Promise<Response | "reset" | undefined>;

/** The server before a forge, which counts requests and can spoil them. */
export type Front = {
  url: string;
  /** The API requests so far, without git's and the testkit's own. Set its length to 0 to count afresh. */
  requests: Exchange[];
  /** Replaces the script. With no argument, everything passes again. */
  intercept(interceptor?: Interceptor): void;
  close(): Promise<void>;
};

/** Marks the testkit's own requests. */
export const OWN_REQUEST = "x-testkit";

const OF_THE_CONNECTION = /^(?:host|connection|keep-alive|content-length|transfer-encoding|expect)$/;

export async function startFront(serve: (request: ForgeRequest) => Promise<Response>): Promise<Front> {
  const requests: Exchange[] = [];
  let script: Interceptor | undefined;

  async function answer(request: ForgeRequest): Promise<Response | "reset"> {
    if (request.headers[OWN_REQUEST] || request.path.includes(".git/")) return serve(request);
    const exchange: Exchange = { ...request, status: 0 };
    requests.push(exchange);
    const reply = (await script?.(request, () => serve(request))) ?? (await serve(request));
    if (reply === "reset") return reply;
    exchange.status = reply.status;
    return reply;
  }

  const server = createServer(async (incoming, outgoing) => {
    try {
      const reply = await answer(await readRequest(incoming));
      if (reply === "reset") return void outgoing.destroy();
      const body = Buffer.from(await reply.arrayBuffer());
      const headers = [...reply.headers].filter(
        ([name]) => !OF_THE_CONNECTION.test(name) && name !== "content-encoding",
      );
      outgoing.writeHead(reply.status, headers.flat()).end(body);
    } catch (error) {
      outgoing
        .writeHead(502, { "content-type": "application/json" })
        .end(JSON.stringify({ message: String(error) }));
    }
  });
  // A test that blocks on a child process would otherwise find its idle connections closed under it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    intercept(interceptor) {
      script = interceptor;
    },
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

async function readRequest(incoming: IncomingMessage): Promise<ForgeRequest> {
  const { pathname: path, searchParams: query } = new URL(incoming.url ?? "/", "http://127.0.0.1");
  const headers = Object.fromEntries(
    Object.entries(incoming.headers).flatMap(([name, value]) =>
      OF_THE_CONNECTION.test(name) ? [] : [[name, String(value)]],
    ),
  );
  const body = await buffer(incoming);
  const json =
    body.length > 0 && headers["content-type"]?.includes("json") ? JSON.parse(body.toString()) : undefined;
  return { method: incoming.method ?? "GET", path, query, headers, body, json };
}

/** Sends a request on to the real server. */
export function forward(
  origin: string,
  { method, path, query, headers, body, json }: ForgeRequest,
): Promise<Response> {
  const content = json ? JSON.stringify(json) : body;
  return fetch(`${origin}${path}?${query}`, {
    method,
    headers,
    body: content.length > 0 ? content : undefined,
    redirect: "manual",
  });
}
