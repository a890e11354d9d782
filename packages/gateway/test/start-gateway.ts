import { join } from "node:path";
import { parsePool } from "@nightloom/pool-core";
import { openStore } from "@nightloom/store";
import { scratchFolder, startProvider } from "@nightloom/testkit";
import { onTestFinished } from "vitest";
import { createGateway, type GatewayEvent, type GatewayOptions, resolveProviders } from "../src/index.ts";

export const TOKEN = "the-owners-token";
export const KEY = "sk-secret/provider+key-0123456789";

type Script = NonNullable<Parameters<typeof startProvider>[0]>["reply"];
type Setup = Partial<Omit<GatewayOptions, "pool">> & {
  pool: string;
  reply?: Script;
  hold?: boolean;
  /** Given twice, it stands for two processes. */
  stateDir?: string;
};

/**
 * A real gateway on a real store, which waits for no slot unless `patience.queue` says so.
 * The providers `a`, `b` and `ollama` are one scripted provider.
 */
export async function startGateway({ pool, reply, hold, stateDir, ...options }: Setup) {
  const provider = await startProvider({ reply });
  const clock = { ahead: 0 };
  const now = () => Date.now() + clock.ahead;
  const folder = stateDir ?? join(scratchFolder(), "state");
  const store = await openStore({ stateDir: folder, clock: now });
  const events: GatewayEvent[] = [];
  const { slots } = parsePool(pool);
  const entry = { baseUrl: provider.url, apiKeyEnv: "KEY" };
  const gateway = createGateway({
    providers: resolveProviders({ a: entry, b: entry, ollama: { baseUrl: provider.url } }, { KEY }),
    models: { "a/*": { price: { input: 1, output: 1000 } } },
    pool: () => slots,
    health: store.health,
    spend: store.spend,
    onEvent: (event) => events.push(event),
    now,
    ...options,
    patience: { queue: 0, ...options.patience },
  });
  const { url } = await gateway.listen({ token: TOKEN, hold });
  onTestFinished(async () => {
    await gateway.close();
    await Promise.all([store.close(), provider.close()]);
  });

  async function chat({ token = TOKEN, signal, ...body }: Record<string, unknown> = {}) {
    const response = await open(body, token, signal);
    const { status, headers } = response;
    return { status, headers, model: headers.get("x-nightloom-model"), text: await response.text() };
  }

  const open = (body: object, token: unknown = TOKEN, signal?: unknown) =>
    fetch(`${url}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ model: "pool", messages: turns("hi"), ...body }),
      signal: signal as AbortSignal,
    });

  const tried = () => provider.requests.map(({ model }) => model);
  const told = (kind: string) => events.filter((event) => event.kind === kind);
  return { gateway, store, provider, url, clock, stateDir: folder, chat, open, tried, told };
}

/** A conversation in which the user and the model take turns. */
export function turns(...texts: string[]) {
  return texts.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
}

/** Holds scripted replies back until `open` is called. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { passed: promise, open: () => resolve() };
}

export const PATIENTLY = { timeout: 60_000, interval: 10 };
