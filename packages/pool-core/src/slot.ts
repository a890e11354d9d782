/** One line of the pool: a model at a provider, and how hard it may be driven. */
export type Slot = {
  /** `provider/model`. */
  model: string;
  /** Requests in flight that it takes before the next slot gets its turn. */
  weight: number;
  /** The most requests that it ever has in flight. */
  ceiling: number;
  /** Its context size in tokens. */
  context?: number;
  /** Its tokens a minute. */
  tpm?: number;
  /** The name of a group of slots that share one quota. */
  bucket?: string;
  /** Whether its failures are worth a notification. */
  notify?: boolean;
  /** Serves only while no primary slot is usable. */
  fallback: boolean;
  /** A fallback that a refresh chose, and that the next one may promote or drop. */
  spare?: boolean;
};

/** A slot as a program may write it. As in the file, its weight is 1 and its ceiling is its weight. */
export type SlotSettings = Pick<Slot, "model"> & Partial<Slot>;

/** The comment that marks a spare's line. */
export const SPARE_MARK = "# spare";

/** A mistake in the pool file, with its line counted from 1. */
export type Problem = { line: number; message: string };

/** Splits `provider/model` at the first slash; `id` is what the provider calls the model. */
export function splitModel(model: string): { provider: string; id: string } {
  const slash = model.indexOf("/");
  return { provider: model.slice(0, slash), id: model.slice(slash + 1) };
}
