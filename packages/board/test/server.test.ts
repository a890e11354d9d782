import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, it, vi } from "vitest";
import { serveBoard } from "../src/index.ts";

const TOKEN = "a-token";
const open = vi.fn(() => Promise.reject(new Error("store.db is locked")));
const board = await serveBoard({ open, token: TOKEN, printable: (given) => given });
const { hostname, port } = new URL(board.url);
afterAll(() => board[Symbol.asyncDispose]());

function ask(path, options = {}) {
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, ...options }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, body: await text(reply) }),
    )
      .on("error", reject)
      .end();
  });
}

describe("the board's server", () => {
  it("gives a loopback link that carries the token", async () => {
    expect(board.url).toBe(`http://127.0.0.1:${port}/?token=${TOKEN}`);
    const { status, headers } = await ask(`/?token=${TOKEN}`);
    expect(status).toBe(200);
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'sha256-/);
    expect(headers["referrer-policy"]).toBe("no-referrer");
    expect(headers).not.toHaveProperty("set-cookie");
  });

  it.each(["/", "/?token=", "/?token=a-toke", "/api/overview", "/api/runs?token=A-TOKEN", "/other"])(
    "refuses %s, says where to get a link, and reads nothing",
    async (path) => {
      open.mockClear();
      expect(await ask(path)).toMatchObject({
        status: 401,
        body: expect.stringContaining("conductor board"),
      });
      expect(open).not.toHaveBeenCalled();
    },
  );

  it.each([
    ["board.example", 403],
    ["localhost.board.example", 403],
    ["127.0.0.1.board.example:80", 403],
    ["localhost:9000", 200],
    ["[::1]:9000", 200],
  ])("answers the right token under the Host %s with %i", async (host, status) => {
    expect(await ask(`/?token=${TOKEN}`, { headers: { host } })).toMatchObject({ status });
  });

  it.each(["POST", "PUT", "DELETE"])("refuses %s", async (method) => {
    expect(await ask(`/api/runs?token=${TOKEN}`, { method })).toMatchObject({ status: 405 });
  });

  it("passes on why the store cannot be read", async () => {
    const reply = await ask("/api/overview", { headers: { authorization: `Bearer ${TOKEN}` } });
    expect(reply).toMatchObject({ status: 503, body: '{"error":"store.db is locked"}' });
  });
});
