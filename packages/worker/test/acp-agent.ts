// An agent that asks its client for whatever its prompt lists, as JSON, and tells what came of it.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const waiting = new Map();
let lastId = 0;
const ask = (method, params) =>
  new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    send({ id: lastId, method, params: { sessionId: "s", ...params } });
  });
const say = (text) => {
  const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
  send({ method: "session/update", params: { sessionId: "s", update } });
};
const cancelled = Promise.withResolvers();

async function prompt([{ text }]) {
  if (!text.startsWith("{")) {
    say("Prose needs no requests.");
    return { result: { stopReason: "end_turn" } };
  }
  const { requests = [], end = { result: { stopReason: "end_turn" } } } = JSON.parse(text);
  const results = [];
  let terminalId: string;
  for (const [method, params] of requests) {
    const { result, error } = await ask(method, { terminalId, ...params });
    terminalId = result?.terminalId ?? terminalId;
    results.push(error ? "refused" : result);
  }
  for (const piece of JSON.stringify(results).match(/.{1,20}/g)) say(piece);
  if (end === "exit") process.exit(3);
  if (end !== "wait") return end;
  writeFileSync("waiting", "");
  await cancelled.promise;
  say(" Cancelled.");
  return { result: { stopReason: "cancelled" } };
}

createInterface(process.stdin).on("line", async (line) => {
  const { id, method, params, ...reply } = JSON.parse(line);
  if (!method) waiting.get(id)(reply);
  if (method === "initialize") send({ id, result: { protocolVersion: 1 } });
  if (method === "session/new") send({ id, result: { sessionId: "s" } });
  if (method === "session/prompt") send({ id, ...(await prompt(params.prompt)) });
  if (method === "session/cancel") cancelled.resolve();
});
