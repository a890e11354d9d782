import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { ForgeError } from "../core/forge-error.ts";
import { classifyReply, type Reply } from "./classify-reply.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Query = Record<string, string | undefined>;

/** Sends one request with the forge's credentials. It throws only when there was no reply. */
export type Transport = (request: {
  method: Method;
  url: string;
  headers: Record<string, string>;
  body?: object;
}) => Promise<Reply>;

type Settings = {
  transport: Transport;
  /** The API's root, and the repository's path below it. */
  root: string;
  repository: string;
  pageSize: { parameter: string; value(): Promise<number> };
  now(): number;
};

type ListOptions = {
  /** The field that holds the list, where the reply is an object. */
  field?: string;
  /** For an endpoint that drops items after paging, so that a short page need not be the last. */
  untilEmpty?: boolean;
};

/** Turns a refusal with one of these statuses into undefined, for `.catch`. */
export function tolerate(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ForgeError && error.kind === "refused" && statuses.includes(error.status ?? 0))
      return undefined;
    throw error;
  };
}

/**
 * The REST API of one repository, as GitHub and Gitea both lay it out. A path is below the repository,
 * unless it is a whole URL. Reads are conditional, and nothing is sent while a rate limit lasts.
 */
export class Api {
  readonly root: string;
  readonly now: () => number;
  readonly #settings: Settings;
  readonly #replies = new LRUCache<string, Reply>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ data }) => JSON.stringify(data ?? "").length,
  });
  #limit: { error: ForgeError; method: Method; inARow: number } | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.root = settings.root;
    this.now = settings.now;
  }

  async get<T>(path: string, query: Query = {}): Promise<T> {
    return this.#json<T>(await this.#read(this.#url(path, query)));
  }

  async text(path: string, accept: string, query: Query = {}): Promise<string> {
    const { data } = await this.#read(this.#url(path, query), accept);
    return typeof data === "string" ? data : JSON.stringify(data ?? "");
  }

  /** Never repeats by itself: a write that timed out may have happened, and only its caller can find out. */
  async write<T>(method: Method, path: string, body?: object): Promise<T> {
    const reply = await this.#send(method, this.#url(path), {}, body);
    // Some writes answer with nothing. A page of text is a proxy's, and must not pass for success.
    return reply.data ? this.#json<T>(reply) : (reply.data as T);
  }

  async list<T>(path: string, query: Query = {}, options: ListOptions = {}): Promise<T[]> {
    const items: T[] = [];
    for await (const item of this.each<T>(path, query, options)) items.push(item);
    return items;
  }

  /** Every item of every page, read as the caller goes. */
  async *each<T>(
    path: string,
    query: Query = {},
    { field, untilEmpty }: ListOptions = {},
  ): AsyncGenerator<T> {
    const { pageSize } = this.#settings;
    const size = await pageSize.value();
    const pageUrl = (page: number) =>
      this.#url(path, { ...query, [pageSize.parameter]: String(size), page: String(page) });
    let url = pageUrl(1);
    let previous = "";
    for (let page = 1; ; page++) {
      const reply = await this.#read(url);
      const data = this.#json<T[] | Record<string, T[] | null> | null>(reply);
      const items = (Array.isArray(data) ? data : data?.[field ?? ""]) ?? [];
      // An endpoint that knows no pages gives the same list each time.
      const first = JSON.stringify(items[0]);
      if (items.length === 0 || first === previous) return;
      previous = first;
      yield* items;
      const next = /<[^>?]*(\?[^>]*)>;\s*rel="next"/.exec(reply.headers.link ?? "")?.[1];
      // A full page that has not changed keeps its old headers, even once another page follows it.
      if (!next && items.length < size && !untilEmpty) return;
      url = next ? this.#url(path) + next : pageUrl(page + 1);
    }
  }

  #url(path: string, query: Query = {}): string {
    const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
    const url = /^https?:/.test(path) ? path : this.root + this.#settings.repository + path;
    return given.length > 0 ? `${url}?${new URLSearchParams(given)}` : url;
  }

  #json<T>({ data }: Reply): T {
    if (typeof data === "object") return data as T;
    throw new ForgeError(
      "unavailable",
      `${this.root} does not answer like a forge's API; check "forge", "url" and "apiUrl"`,
    );
  }

  async #read(url: string, accept?: string): Promise<Reply> {
    const key = `${accept} ${url}`;
    const known = this.#replies.get(key);
    const headers = { ...(accept && { accept }), ...(known && { "if-none-match": known.headers.etag }) };
    const reply = await this.#send("GET", url, headers).catch(async (error: ForgeError) => {
      // One dropped connection or bad gateway is not an outage.
      if (error.kind !== "unavailable" || error.retryAt) throw error;
      await sleep(200);
      return this.#send("GET", url, headers);
    });
    if (known && reply.status === 304) return known;
    if (reply.headers.etag) this.#replies.set(key, reply);
    return reply;
  }

  async #send(method: Method, url: string, headers: Record<string, string>, body?: object): Promise<Reply> {
    const limit = this.#limit;
    if (limit && this.now() < (limit.error.retryAt ?? 0)) throw limit.error;
    const reply = await this.#settings.transport({ method, url, headers, body });
    if (reply.status < 300 || reply.status === 304) {
      // Reads go on working while writes are limited, so only a request of the same kind shows that it is over.
      if (limit === this.#limit && limit?.method === method) this.#limit = undefined;
      return reply;
    }
    const inARow = limit?.inARow ?? 0;
    const error = classifyReply(reply, `${method} ${url.split("?")[0]}`, this.now(), inARow);
    if (error.retryAt) this.#limit = { error, method, inARow: inARow + 1 };
    throw error;
  }
}
