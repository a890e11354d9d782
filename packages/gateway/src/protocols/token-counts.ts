/** Tokens of a call. The three kinds of input do not overlap; `reasoning` is a part of `output`. */
export type Tokens = {
  input: number;
  cachedInput: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  hourCacheWrite?: number | undefined;
  output: number;
  reasoning: number;
};
