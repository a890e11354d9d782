import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Patience } from "../gateway.ts";
import { errorEvent, errorReply, keepAlive, type Protocol, type Refusal } from "../protocols/index.ts";

const MODEL_HEADER = "x-nightloom-model";

/** Sends a whole JSON reply. */
export function sendJson(response: ServerResponse, body: string, model?: string): void {
  const headers = naming(model);
  headers["content-type"] = "application/json";
  send(response, 200, headers, body);
}

/** Sends an error in the client's protocol: as a status, or as the last event of a stream that has begun. */
export function sendError(response: ServerResponse, protocol: Protocol, refusal: Refusal): void {
  if (response.headersSent) {
    response.end(errorEvent(protocol, refusal));
    return;
  }
  const { status, headers, body } = errorReply(protocol, refusal);
  send(response, status, headers, body);
}

/**
 * A streamed reply. Its headers go out as late as they can, because until then a failure can still have its
 * own status and the slot that answers can still be named.
 */
export class EventStream {
  readonly #response: ServerResponse;
  readonly #timer: NodeJS.Timeout;
  #model: string | undefined;

  constructor(response: ServerResponse, protocol: Protocol, patience: Patience, hold: boolean) {
    this.#response = response;
    // A request that is only queueing stays silent for as long as its answer may be a 429.
    const quietUntil = performance.now() + patience.queue + patience.keepAlive;
    this.#timer = setInterval(() => {
      const due = response.headersSent || (hold && this.#model) || performance.now() > quietUntil;
      if (due) this.write(keepAlive(protocol));
    }, patience.keepAlive);
  }

  readonly trying = (model: string): void => {
    this.#model = model;
  };

  readonly write = (events: string): void => {
    this.#begin();
    this.#response.write(events);
    this.#timer.refresh();
  };

  end(events: string): void {
    if (this.#response.headersSent) this.#response.addTrailers(naming(this.#model));
    this.#begin();
    this.#response.end(events);
  }

  stopKeepingAlive(): void {
    clearInterval(this.#timer);
  }

  #begin(): void {
    if (this.#response.headersSent) return;
    const headers = { "content-type": "text/event-stream", "cache-control": "no-cache" };
    this.#response.writeHead(200, { ...headers, ...naming(this.#model) });
  }
}

function send(response: ServerResponse, status: number, headers: OutgoingHttpHeaders, body: string): void {
  headers["content-length"] = Buffer.byteLength(body);
  response.writeHead(status, headers).end(body);
}

function naming(model: string | undefined): OutgoingHttpHeaders {
  return model ? { [MODEL_HEADER]: model } : {};
}
