import type { PricedModel } from "../models/model-facts.ts";
import type { ModelRequest } from "../protocols/index.ts";
import { type Estimate, estimateCost } from "./estimate.ts";
import type { Settlement } from "./spend-book.ts";

/** Estimates calls, and raises a model's estimates by what its earlier calls turned out to cost. */
export class Estimator {
  /** The most by which a call has cost more than its reservation. */
  readonly #overrun = new Map<string, number>();
  /** The most output tokens that a provider has counted for one call. */
  readonly #longestReply = new Map<string, number>();

  estimate(
    request: ModelRequest,
    model: string,
    facts: PricedModel,
    now: number,
    shortestReply: number | undefined,
  ): Estimate {
    const longestReply = this.#longestReply.get(model);
    const estimate = estimateCost(request, facts, now, { longestReply, shortestReply });
    estimate.amount += this.#overrun.get(model) ?? 0;
    return estimate;
  }

  learn({ reservation: { model, amount }, billed }: Settlement): void {
    if (!billed) return;
    const { cost, tokens, estimated } = billed;
    if (cost > amount) this.#overrun.set(model, (this.#overrun.get(model) ?? 0) + cost - amount);
    if (!estimated && tokens.output > (this.#longestReply.get(model) ?? 0))
      this.#longestReply.set(model, tokens.output);
  }
}
