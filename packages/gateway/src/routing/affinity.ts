import { LRUCache } from "lru-cache";

/** Remembers which slot last answered each conversation, since that is where its prompt is cached. */
export class Affinity {
  readonly #known = new LRUCache<string, { model: string; opening: number }>({ max: 5000 });

  /** The slot to stay on. A request that is no longer than the opening starts anew, whatever its words. */
  slotOf(conversation: string, promptTokens: number): string | undefined {
    const known = this.#known.get(conversation);
    return known && promptTokens > known.opening ? known.model : undefined;
  }

  remember(conversation: string, promptTokens: number, model: string): void {
    const opening = Math.min(promptTokens, this.#known.get(conversation)?.opening ?? Infinity);
    this.#known.set(conversation, { model, opening });
  }
}
