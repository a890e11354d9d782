import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { answer, Refusal } from "../api/routes.ts";
import { loadPage } from "../page-document.ts";
import type { Reading } from "../source.ts";
import { admit } from "./admit.ts";

/** What to show, and to whom. */
export type BoardOptions = {
  /** Called for each answer, so that a store which appears or comes back later is seen. */
  open(): Promise<Reading>;
  /** Every request must carry it. */
  token: string;
  /** Left out: any free port. */
  port?: number;
  /** Takes control characters out of each text that the page is sent. */
  printable(text: string): string;
};

/** A board that is being served. `url` carries the token. */
export type Board = AsyncDisposable & { url: string };

type Reply = { status: number; type: string; body: string };

/** Serves the page and its read API on loopback. Rejects as `listen` does when the port cannot be had. */
export async function serveBoard({ open, token, port = 0, printable }: BoardOptions): Promise<Board> {
  const { html, policy } = await loadPage();
  const json = (status: number, value: unknown): Reply => ({
    status,
    type: "application/json",
    body: JSON.stringify(value, (_, each) => (typeof each === "string" ? printable(each) : each)),
  });

  async function reply(request: IncomingMessage): Promise<Reply> {
    try {
      const url = admit(request, token);
      if (url.pathname === "/") return { status: 200, type: "text/html", body: html };
      await using reading = await open();
      return json(200, await answer(reading, url));
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 503;
      const message = error instanceof Error ? error.message : String(error);
      const isApi = request.url?.startsWith("/api/");
      return isApi ? json(status, { error: message }) : { status, type: "text/plain", body: message };
    }
  }

  const server = createServer(async (request, response) => {
    const { status, type, body } = await reply(request);
    response.writeHead(status, {
      "content-type": `${type}; charset=utf-8`,
      "content-security-policy": policy,
      "cache-control": "no-store",
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      "cross-origin-resource-policy": "same-origin",
      allow: "GET, HEAD",
    });
    response.end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${encodeURIComponent(token)}`,
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
