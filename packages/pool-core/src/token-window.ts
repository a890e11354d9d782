const WINDOW_MS = 60_000;

/** The tokens that one slot was sent in the last minute. */
export class TokenWindow {
  readonly #entries: { at: number; tokens: number }[] = [];
  #total = 0;

  /** Counts a request, and returns a function that corrects its count. */
  add(tokens: number, now: number): (actual: number) => void {
    const entry = { at: now, tokens };
    this.#entries.push(entry);
    this.#total += tokens;
    return (actual) => {
      if (!this.#entries.includes(entry)) return;
      this.#total += actual - entry.tokens;
      entry.tokens = actual;
    };
  }

  /** The first time, from `now` on, at which `tokens` more stay within `limit`. */
  roomAt(tokens: number, limit: number, now: number): number {
    while (this.#entries[0] && this.#entries[0].at + WINDOW_MS <= now) {
      this.#total -= this.#entries[0].tokens;
      this.#entries.shift();
    }
    let excess = this.#total + tokens - limit;
    let at = now;
    for (const entry of this.#entries) {
      if (excess <= 0) break;
      excess -= entry.tokens;
      at = entry.at + WINDOW_MS;
    }
    return at;
  }
}
