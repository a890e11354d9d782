import type { PricedModel } from "../models/model-facts.ts";
import type { ModelRequest } from "../protocols/index.ts";

/** A prompt is estimated at four characters a token. Dense text has two, and code has three. */
const DENSE_TEXT = 2;
const CODE = 4 / 3;
/** The longest reply of any model whose own limit is unknown. */
export const LONGEST_REPLY = 131_072;
/** A limit that nearly every model accepts. */
const COMMON_LIMIT = 16_384;
/** A long turn of a coding agent. */
const LIKELY_REPLY = 2048;
/** OpenAI rejects a lower limit. */
const SHORTEST_REPLY = 16;
/** Keeps a rounding error from costing a token. */
const SLACK = 1e-6;

type Size = Pick<ModelRequest, "promptTokens" | "maxOutput" | "choices">;
type Limits = Pick<PricedModel, "maxOutput" | "context">;

/** What a request may cost on a model, in US$. */
export type Estimate = {
  /** The most: a dense prompt, none of it cached, and every reply as long as it may be. */
  amount: number;
  /** The least that it can be held to. */
  least: number;
  /** What to charge if nobody learns what it did cost. */
  likely: number;
  /** The reply that `likely` counts, and the cost of each token more. */
  replyTokens: number;
  replyTokenCost: number;
  /** The output limit that holds it to this much; nothing if it needs none. */
  limitFor(amount: number): number | undefined;
};

/** What earlier calls showed: the model's longest reply, and the shortest limit that is of use to this request. */
type Known = { longestReply?: number | undefined; shortestReply?: number | undefined };

/** The most tokens that one reply to a request can have. */
export function replyLimit({ maxOutput }: Pick<Size, "maxOutput">, model: Limits): number {
  const own = model.maxOutput ?? Infinity;
  const stated = Math.min(maxOutput ?? Infinity, own);
  return stated < Infinity ? stated : Math.min(model.context ?? Infinity, LONGEST_REPLY);
}

/** Estimates a request. `likely` errs high, so that a budget holds. */
export function estimateCost(size: Size, model: PricedModel, now: number, known: Known = {}): Estimate {
  const { promptTokens, choices } = size;
  const { longestReply = 0, shortestReply = SHORTEST_REPLY } = known;
  const limit = replyLimit(size, model);
  const usual = model.rates(promptTokens, now);
  const dense = ceilingAt(promptTokens * DENSE_TEXT, choices, model, now);
  const code = ceilingAt(promptTokens * CODE, choices, model, now);
  const shortest = Math.min(limit, shortestReply);
  const amount = dense.prompt + limit * dense.replyToken;
  const reply = Math.min(limit, Math.max(LIKELY_REPLY, longestReply));

  function limitFor(given: number): number | undefined {
    if (given >= amount) return undefined;
    const buys = ({ prompt, replyToken }: typeof dense) =>
      replyToken > 0 ? Math.floor((given - prompt) / replyToken + SLACK) : limit;
    // The margin for dense text gives way before an ordinary turn would be cut short.
    const paid = Math.max(buys(dense), Math.min(buys(code), Math.max(LIKELY_REPLY, shortest)), shortest);
    const isStated = (size.maxOutput ?? model.maxOutput) !== undefined;
    return Math.min(paid, limit, isStated ? limit : Math.max(COMMON_LIMIT, shortest));
  }

  return {
    amount,
    least: code.prompt + shortest * code.replyToken,
    likely: (promptTokens * usual.input + reply * choices * usual.output) / 1e6,
    replyTokens: reply,
    replyTokenCost: reply < limit ? (choices * usual.output) / 1e6 : 0,
    limitFor,
  };
}

/** The most that a prompt of this size costs, and each token of its output limit. */
function ceilingAt(tokens: number, choices: number, model: PricedModel, now: number) {
  const rates = model.rates(tokens, now);
  return {
    prompt: (tokens * Math.max(rates.input, rates.cachedInput, rates.cacheWrite)) / 1e6,
    replyToken: (choices * Math.max(rates.output, rates.reasoning)) / 1e6,
  };
}
