import type { Dispatcher } from "undici";
import type { Patience } from "../gateway.ts";
import { loadUndici } from "../load-undici.ts";
import type { Address } from "../models/address.ts";
import type { UpstreamCall, UpstreamReply } from "../protocols/index.ts";
import type { HangUp } from "./hang-up.ts";

/** Three times the longest stream that a model's output limit allows. */
const MAX_REPLY_BYTES = 128 * 2 ** 20;

/** Each call keeps its own time, so undici's limits are off. */
const CALL = { method: "POST", headersTimeout: 0, bodyTimeout: 0, allowH2: false } as const;

type Options = { patience: Patience; stream: boolean; signal: HangUp };

/** One HTTP call to a provider, which fails when the provider goes silent or the client leaves. */
export class UpstreamRequest implements Dispatcher.DispatchHandler, AsyncIterableIterator<Uint8Array> {
  /** Whether the request reached a connection, and so may be billed. */
  sent = false;
  /** Whether the provider took the request on. */
  accepted = false;
  /** Whether it was given up for its silence. */
  timedOut = false;
  readonly reply: Promise<UpstreamReply>;
  readonly #options: Options;
  readonly #head = Promise.withResolvers<UpstreamReply>();
  readonly #startedAt = performance.now();
  readonly #cancel = () => this.#stop(new Error("the client has left"));
  #controller: Dispatcher.DispatchController | undefined;
  #timer: NodeJS.Timeout;
  #chunks: Buffer[] = [];
  #bytes = 0;
  #flowingSince: number | undefined;
  #end: { error?: Error } | undefined;
  #wake: (() => void) | undefined;

  constructor(address: Address, { path, headers, body }: UpstreamCall, options: Options) {
    const { patience, stream, signal } = options;
    this.#options = options;
    this.reply = this.#head.promise;
    this.#timer = this.#failAfter(patience.firstByte * (stream ? 1 : 2));
    signal.onAbort = this.#cancel;
    if (signal.aborted) this.#cancel();
    const { origin, folder, search } = address;
    if (Array.isArray(body))
      headers["content-length"] = String(body.reduce((sum, part) => sum + part.length, 0));
    // The process's own dispatcher knows of its proxy.
    loadUndici()
      .getGlobalDispatcher()
      .dispatch(
        {
          origin,
          path: folder + path + search,
          headers,
          body: body as Dispatcher.DispatchOptions["body"],
          ...CALL,
        },
        this,
      );
  }

  /** The reply's content has begun, so pauses may be only short from here on. */
  contentBegan(): void {
    if (this.#flowingSince) return;
    this.#flowingSince = performance.now();
    if (this.#end) return;
    clearTimeout(this.#timer);
    this.#timer = this.#failAfter(this.#options.patience.silence);
  }

  /** For how many milliseconds the model may have worked without showing any of it. */
  unseenTime(): number {
    return (this.#flowingSince ?? performance.now()) - this.#startedAt;
  }

  /** Hangs up, unless the reply has ended. */
  close(): void {
    if (!this.#end) this.#stop(new Error("the reply is no longer needed"));
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#end?.error) controller.abort(this.#end.error);
    else this.sent = true;
  }

  onResponseStart(_: unknown, statusCode: number, headers: UpstreamReply["headers"]): void {
    this.accepted = statusCode === 200;
    if (statusCode >= 200) this.#head.resolve({ statusCode, headers, body: this });
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.#bytes += chunk.length;
    this.#chunks.push(chunk);
    if (this.#bytes > MAX_REPLY_BYTES) this.#stop(new Error("the reply does not end"));
    // Some providers send keep-alives for ever, so before any content those buy only so much time.
    const { stream, patience } = this.#options;
    if (this.#flowingSince || (stream && performance.now() - this.#startedAt < patience.firstByte)) {
      this.#timer.refresh();
    }
    this.#wake?.();
  }

  onResponseEnd(): void {
    this.#finish({});
  }

  onResponseError(_: unknown, error: Error): void {
    this.#finish({ error });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Uint8Array>> {
    if (this.#chunks.length === 0 && !this.#end) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    const chunks = this.#chunks;
    this.#chunks = [];
    if (chunks[0]) return { done: false, value: chunks.length === 1 ? chunks[0] : Buffer.concat(chunks) };
    if (this.#end?.error) throw this.#end.error;
    return { done: true, value: undefined };
  }

  #failAfter(milliseconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      this.timedOut = true;
      this.#stop(new Error(`nothing came for ${milliseconds / 1000} s`));
    }, milliseconds);
  }

  #stop(error: Error): void {
    if (this.#end) return;
    this.#finish({ error });
    this.#controller?.abort(error);
  }

  #finish(end: { error?: Error }): void {
    if (this.#end) return;
    this.#end = end;
    clearTimeout(this.#timer);
    this.#options.signal.onAbort = undefined;
    if (end.error) this.#head.reject(end.error);
    this.#wake?.();
  }
}
