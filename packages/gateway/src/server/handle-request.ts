import type { IncomingMessage, ServerResponse } from "node:http";
import type { Tier } from "@nightloom/pool-core";
import type { Asked } from "../ask.ts";
import type { GrantOptions, Question } from "../grant.ts";
import type { PassParts } from "../pass.ts";
import {
  countTokensBody,
  guessProtocol,
  type ModelRequest,
  type Refusal,
  ROUTES,
  readRequest,
} from "../protocols/index.ts";
import { errorOf } from "../routing/ending.ts";
import { HangUp } from "../routing/hang-up.ts";
import { listModels } from "./list-models.ts";
import type { Quota, Release } from "./quota.ts";
import { readBody } from "./read-body.ts";
import { ASK_PATH, readRemoteQuestion } from "./remote-question.ts";
import { EventStream, sendError, sendJson } from "./reply.ts";
import type { Holder, Tokens } from "./tokens.ts";

/** What the server needs of its gateway. */
export type ServerParts = PassParts & {
  tokens: Tokens;
  /** The memory for all requests that have been parsed. */
  bodies: Quota;
  tiers: readonly Tier[];
  /** Asks one question under terms of its own. */
  askOnce(terms: GrantOptions, question: Question): Promise<Asked>;
  warn(message: string): void;
};

type Visit = { path: string; incoming: IncomingMessage; response: ServerResponse; held: Release[] };

const UNAUTHORIZED: Refusal = {
  kind: "unauthorized",
  message:
    "The gateway's token is missing, wrong or no longer good. Send it as Authorization: Bearer or x-api-key.",
};

/** Answers one HTTP request. Never rejects. */
export async function handleRequest(
  incoming: IncomingMessage,
  response: ServerResponse,
  parts: ServerParts,
): Promise<void> {
  const path = incoming.url?.split("?", 1)[0] ?? "";
  const held: Release[] = [];
  const refusal = await answer({ path, incoming, response, held }, parts).catch((error: Error): Refusal => {
    parts.warn(`The gateway failed on a request: ${error.message}`);
    return { kind: "internal", message: "The gateway failed on this request; its log says why." };
  });
  for (const release of held) release();
  if (refusal) sendError(response, ROUTES.get(path)?.protocol ?? guessProtocol(incoming.headers), refusal);
}

/** Sends the reply, or returns why there is none. */
async function answer(
  { path, incoming, response, held }: Visit,
  parts: ServerParts,
): Promise<Refusal | undefined> {
  const { method, headers } = incoming;
  if (path === "/healthz") return void sendJson(response, '{"status":"ok"}');
  const holder = parts.tokens.find(headers);
  if (!holder) return UNAUTHORIZED;
  if (method === "GET" && path === "/v1/models") {
    return void sendJson(response, listModels(holder, parts.roster, parts.tiers));
  }

  const route = ROUTES.get(path);
  if (method !== "POST" || !(route || (path === ASK_PATH && holder.caller === "owner"))) {
    const known = [...ROUTES.keys()].join(", ");
    return {
      kind: "not-found",
      message: `There is no ${method} ${path}. POST to ${known}, or GET /v1/models.`,
    };
  }
  const body = await readBody(incoming, holder.share, parts.bodies, held);
  if (body === "gone") return undefined;
  if ("kind" in body) return body;
  if (!route) return answerQuestion(body, response, parts);

  const read = readRequest(route.protocol, body, headers);
  if (read.kind === "invalid") return read;
  if (route.countOnly) return void sendJson(response, countTokensBody(read.request));
  return answerFromModel(read.request, holder, response, parts);
}

async function answerFromModel(
  request: ModelRequest,
  { pass, caller, hold }: Holder,
  response: ServerResponse,
  { patience, now }: ServerParts,
): Promise<Refusal | undefined> {
  const stream = request.stream ? new EventStream(response, request.protocol, patience, hold) : undefined;
  const visitor = {
    hangUp: watch(response, new HangUp()),
    trying: stream?.trying,
    live: hold ? undefined : stream?.write,
  };
  try {
    const { ending } = await pass.serve(request, caller, visitor);
    if (ending.kind !== "answered") return errorOf(ending, now());
    stream?.trying(ending.model);
    return void (stream ? stream.end(ending.body) : sendJson(response, ending.body, ending.model));
  } finally {
    stream?.stopKeepingAlive();
  }
}

async function answerQuestion(
  body: Buffer,
  response: ServerResponse,
  { askOnce }: ServerParts,
): Promise<Refusal | undefined> {
  const remote = readRemoteQuestion(body.toString());
  if (!remote) return { kind: "invalid", message: "The body must be JSON with terms and a question." };
  const asked = await askOnce(remote.terms, {
    ...remote.question,
    signal: watch(response, new AbortController()).signal,
  });
  return void sendJson(response, JSON.stringify(asked));
}

/** Aborts when the client hangs up before its reply has ended. */
function watch<T extends { abort(): void }>(response: ServerResponse, hangUp: T): T {
  response.on("close", () => response.writableEnded || hangUp.abort());
  return hangUp;
}
