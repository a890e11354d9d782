/** What the council needs to know of a model. */
export type Model = {
  id: string;
  /** Who trained it. The name is kept from the judges. */
  family: string;
  /** US dollars for a million tokens. Left out: `maxCost` goes by what its calls have cost so far. */
  price?: { input: number; output: number };
  /** Context size in tokens. Left out: 32,000. */
  context?: number;
  maxOutput?: number;
  /** Whether it thinks before it answers, and so needs a longer reply. */
  reasoning?: boolean;
  /** How hard it should think. Only handed on to `ask`. */
  thinking?: string;
};

/** What a seat looks at above all. */
export type Lens = { name: string; focus: string };

/** A place on the council. When its model fails, it takes the first of `fallbacks` that is not seated. */
export type Seat = { id: string; model: Model; fallbacks?: Model[]; lens?: Lens };

/** Code takes about 3.5 bytes a token, so this errs on the safe side. */
export const BYTES_PER_TOKEN = 3;

export const countTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

export const contextOf = (model: Model): number => model.context ?? 32_000;

/** The longest reply that a model is allowed. */
export function replyTokens(model: Model, wanted = model.reasoning ? 12_000 : 4000): number {
  return Math.min(wanted, model.maxOutput ?? wanted, Math.floor(contextOf(model) / 6));
}

export function priceOf({ price }: Model, input: number, output: number): number {
  return price ? (input * price.input + output * price.output) / 1e6 : 0;
}
