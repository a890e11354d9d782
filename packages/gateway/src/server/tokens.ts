import { hash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { Pass } from "../pass.ts";
import { newShare, type Share } from "./read-body.ts";

/** What a token opens. `hold`: streamed replies are passed on only once they are whole. */
export type Holder = { pass: Pass; caller: "owner" | "agent"; hold: boolean; share: Share };

/** The tokens that are good now. They are kept hashed, so the time of a look-up tells nothing of them. */
export class Tokens {
  readonly #holders = new Map<string, Holder>();

  add(token: string, holder: Omit<Holder, "share">): void {
    this.#holders.set(digest(token), { ...holder, share: newShare(holder.caller === "owner") });
  }

  remove(token: string): void {
    this.#holders.delete(digest(token));
  }

  /** Some clients fill both headers, one of them with a leftover. */
  find(headers: IncomingHttpHeaders): Holder | undefined {
    const lookUp = (token: unknown) =>
      typeof token === "string" ? this.#holders.get(digest(token)) : undefined;
    return lookUp(/^bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1]) ?? lookUp(headers["x-api-key"]);
  }
}

const digest = (token: string): string => hash("sha256", token, "base64");
