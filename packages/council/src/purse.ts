/** Keeps calls that run side by side within one limit, by reserving the most that each can cost. */
export class Purse {
  spent = 0;
  /** Held back from every reservation, for the verdict. */
  keptBack = 0;
  readonly #limit: number;
  readonly #open = new Set<{ amount: number; settled: Promise<void> }>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  /**
   * Gives the function that settles the reservation, or nothing if it cannot be paid for. Calls mostly cost
   * less than was reserved, so it waits for those in flight before it refuses.
   */
  async reserve(amount: number): Promise<((cost: number) => void) | undefined> {
    while (amount > 0 && amount > this.#free()) {
      if (this.#open.size === 0) return undefined;
      await Promise.race([...this.#open].map(({ settled }) => settled));
    }
    const { promise, resolve } = Promise.withResolvers<void>();
    const reservation = { amount, settled: promise };
    this.#open.add(reservation);
    return (cost) => {
      this.spent += cost;
      this.#open.delete(reservation);
      resolve();
    };
  }

  #free(): number {
    const reserved = [...this.#open].reduce((total, { amount }) => total + amount, 0);
    return this.#limit - this.spent - this.keptBack - reserved;
  }
}
