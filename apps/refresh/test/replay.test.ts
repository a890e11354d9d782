// Replies that real providers sent, served to the real `pool serve` and asked for with the vendors' own clients.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { openStore } from "@nightloom/store";
import { dataSet, runBin, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, it, onTestFinished } from "vitest";
import { converse, PROTOCOLS } from "../../../packages/gateway/test/protocols/clients.ts";
import { urlOf } from "./listening.ts";

const data = dataSet("provider-replies.jsonl");
const NATIVE = { openai: "chat", anthropic: "messages", responses: "responses" };
const FINISHES = {
  chat: { stop: /^stop$/, tools: /^tool_calls$/, length: /^length$/, filter: /^content_filter$/ },
  messages: {
    stop: /^(end_turn|stop_sequence|pause_turn)$/,
    tools: /^tool_use$/,
    length: /^max_tokens$/,
    filter: /^refusal$/,
  },
  responses: {
    stop: /^completed$/,
    tools: /^completed$/,
    length: /^max_output_tokens$/,
    filter: /^content_filter$/,
  },
};
const PRICE = { input: 3, cachedInput: 0.3, cacheWrite: 4, hourCacheWrite: 4, output: 15 };
const ADVISOR_PRICE = { input: 5, output: 25 };
const KINDS = ["input", "cachedInput", "cacheWrite", "output"];

/**
 * A stream is asked for in every protocol, live and held. So is a whole reply when `REPLAY_ALL` is set;
 * otherwise it is asked for whole in every protocol, and as a stream in one.
 */
function waysOf(record, at, hold) {
  const protocols = record.expect.hostedTools ? [NATIVE[record.api]] : PROTOCOLS;
  const streamed = protocols.filter(
    (_, turn) => record.stream || process.env.REPLAY_ALL || (hold && turn === at % protocols.length),
  );
  return [
    ...streamed.map((protocol) => ({ protocol, stream: true })),
    ...(record.stream || hold ? [] : protocols.map((protocol) => ({ protocol, stream: false }))),
  ];
}

async function serve(api, hold, cases) {
  const byId = new Map(cases.map(({ model, record }) => [model.split("/")[1], record]));
  const upstream = createServer(async (request, response) => {
    const { status, contentType, body } = byId.get(JSON.parse(Buffer.concat(await request.toArray())).model);
    response.writeHead(status, { "content-type": contentType }).end(body);
  });
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${upstream.address().port}/v1`;
  const config = {
    stateDir: "state",
    providers: Object.fromEntries(
      cases.map(({ record }) => [record.provider, { baseUrl, api, cutsPrompts: false }]),
    ),
    models: { "*/priced-*": { price: PRICE }, "anthropic/claude-*": { price: ADVISOR_PRICE } },
    limits: { dailySpend: 1e6 },
    gateway: { queueSeconds: 0 },
  };
  const pool = cases.map(({ model }) => `${model}\n`).join("");
  const cwd = writeFiles(scratchFolder(), { "nightloom.yaml": JSON.stringify(config), "pool.txt": pool });
  const env = { NIGHTLOOM_GATEWAY_TOKEN: "token" };
  const child = runBin("pool", ["serve", "--port", "0", ...(hold ? ["--hold"] : [])], { cwd, env });
  onTestFinished(() => {
    child.kill("SIGKILL");
    upstream.close().closeAllConnections();
  });
  const url = await urlOf(child);

  async function spendByModel() {
    child.kill("SIGTERM");
    await child;
    const store = await openStore({ stateDir: join(cwd, "state"), readOnly: true });
    return new Map(
      (await store.spend.byModel({ since: 0 }).finally(store.close)).map((row) => [row.model, row]),
    );
  }
  return { url, spendByModel };
}

/** What is wrong with the reply that a client got. */
function replyFaults({ record: { expect: want }, protocol }, heard) {
  if (want.error || heard instanceof Error)
    return want.error && heard instanceof Error ? [] : [`got ${heard}`];
  const calls = heard.calls.map(({ name, input }) => ({ name, input }));
  const prompt = want.input + want.cachedInput + (want.cacheWrite ?? 0);
  const isCounted = want.input !== null && !want.hostedTools;
  return [
    heard.text !== (want.text ?? "") && `text ${JSON.stringify(heard.text.slice(0, 80))}`,
    !isDeepStrictEqual(calls, want.toolCalls ?? []) && `calls ${JSON.stringify(calls).slice(0, 200)}`,
    !FINISHES[protocol][want.finish].test(heard.finish) && `finish ${heard.finish}`,
    isCounted &&
      (heard.usage.input !== prompt || heard.usage.output !== want.output) &&
      `usage ${JSON.stringify(heard.usage)}`,
  ];
}

/** What is wrong with what a reply was charged. */
function spendFaults({ record: { expect: want } }, spent) {
  if (want.error) return [];
  if (want.input === null) return [!(spent?.estimated > 0) && "no estimate"];
  const bills = [[want, PRICE], ...(want.advisor ?? []).map((tokens) => [tokens, ADVISOR_PRICE])];
  const sum = (of) => bills.reduce((total, bill) => total + of(...bill), 0);
  const priced = (tokens, price) =>
    KINDS.reduce((cost, kind) => cost + (tokens[kind] ?? 0) * (price[kind] ?? 0), 0);
  const cost = want.statedCost ?? sum(priced) / 1e6;
  return [
    ...KINDS.map(
      (kind) => spent?.[kind] !== sum((tokens) => tokens[kind] ?? 0) && `${kind} ${spent?.[kind]}`,
    ),
    !(Math.abs(spent?.cost - cost) < 1e-9) && `cost ${spent?.cost}, not ${cost}`,
  ];
}

it.skipIf(data.absent).each(
  Object.keys(NATIVE).flatMap((api) => [
    [api, "live"],
    [api, "held"],
  ]),
)(
  `gets the text, calls, finish, tokens and cost of real %s replies right, %s ${data.note}`,
  async (api, mode) => {
    const hold = mode === "held";
    const records = readFileSync(data.path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const cases = records
      .filter((record) => record.api === api)
      .flatMap((record, at) => waysOf(record, at, hold).map((way) => ({ record, ...way })))
      .map((each, at) => {
        const { provider, expect: want } = each.record;
        return { ...each, model: `${provider}/${want.statedCost === undefined ? "priced" : "stated"}-${at}` };
      });
    const { url, spendByModel } = await serve(api, hold, cases);

    const heard = new Map();
    const queue = cases.values();
    async function client() {
      for (const { model, protocol, stream } of queue) {
        const talk = converse(url, { protocol, stream, model, token: "token" });
        heard.set(model, await talk.say("hi").catch((error) => error));
      }
    }
    await Promise.all(Array.from({ length: 8 }, client));

    const spent = await spendByModel();
    const wrong = cases.flatMap((each) => {
      const { record, protocol, stream, model } = each;
      const faults = [...replyFaults(each, heard.get(model)), ...spendFaults(each, spent.get(model))].filter(
        Boolean,
      );
      return faults.length > 0
        ? `${record.id} (${protocol}${stream ? ", streamed" : ""}): ${faults.join("; ")}`
        : [];
    });
    expect(cases.length).toBeGreaterThan(100);
    expect(wrong).toEqual([]);
  },
);
