type Reservation = { amount: number; isGuess: boolean; settled: Promise<void> };

/** Keeps calls that run side by side within one limit, by reserving the most that each can cost. */
export class Budget {
  spent = 0;
  /** Held back from every reservation, for the verdict. */
  keptBack = 0;
  readonly limit: number;
  readonly #open = new Set<Reservation>();
  /** The dearest call of each model that has no price, or that cost more than its price allows. */
  readonly #dearest = new Map<string, number>();

  constructor(limit = Number.POSITIVE_INFINITY) {
    this.limit = limit;
  }

  /** What a call is expected to cost at most. A model of which nothing is known is taken to be as dear as any. */
  expect(model: string, priced: number | undefined): number {
    const seen = this.#dearest.get(model);
    if (priced === undefined && seen === undefined) return Math.max(0, ...this.#dearest.values());
    return Math.max(priced ?? 0, seen ?? 0);
  }

  /**
   * Gives the function that settles the reservation, or nothing if it cannot be paid for. Calls mostly cost
   * less than was reserved, so it waits for those in flight before it refuses.
   */
  async reserve(model: string, priced: number | undefined): Promise<((cost?: number) => void) | undefined> {
    while (!this.#allows(model, priced)) {
      if (this.#open.size === 0) return undefined;
      await Promise.race([...this.#open].map(({ settled }) => settled));
    }
    const { promise: settled, resolve } = Promise.withResolvers<void>();
    const reservation = {
      amount: this.expect(model, priced),
      isGuess: this.#isGuess(model, priced),
      settled,
    };
    this.#open.add(reservation);
    return (cost) => {
      if (cost !== undefined) this.charge(model, priced, cost);
      this.#open.delete(reservation);
      resolve();
    };
  }

  charge(model: string, priced: number | undefined, cost: number): void {
    this.spent += cost;
    if (priced === undefined || cost > priced)
      this.#dearest.set(model, Math.max(cost, this.#dearest.get(model) ?? 0));
  }

  #isGuess(model: string, priced: number | undefined): boolean {
    return priced === undefined && !this.#dearest.has(model);
  }

  #allows(model: string, priced: number | undefined): boolean {
    if (this.limit === Number.POSITIVE_INFINITY) return true;
    const open = [...this.#open];
    const free = this.limit - this.spent - this.keptBack - open.reduce((sum, { amount }) => sum + amount, 0);
    const amount = this.expect(model, priced);
    // Calls of unknown cost go one at a time, so that only one of them can pass the limit.
    if (this.#isGuess(model, priced)) return free > 0 && amount <= free && !open.some((each) => each.isGuess);
    return amount === 0 || amount <= free;
  }
}
