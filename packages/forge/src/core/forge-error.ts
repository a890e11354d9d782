/**
 * A call to a forge failed. `unavailable` (down, slow or rate limited) should delay work and fail none.
 * `refused` (rights, bad input) needs a person, and the message says what to do.
 */
export class ForgeError extends Error {
  override readonly name = "ForgeError";
  readonly kind: "unavailable" | "refused";
  readonly badInput: boolean;
  /** When the forge said to try again. */
  readonly retryAt?: number;
  /** The HTTP status, if there was a reply. */
  readonly status?: number;

  constructor(kind: ForgeError["kind"], message: string, facts: { retryAt?: number; status?: number } = {}) {
    super(message);
    this.kind = kind;
    this.badInput = kind === "refused";
    this.retryAt = facts.retryAt;
    this.status = facts.status;
  }
}
