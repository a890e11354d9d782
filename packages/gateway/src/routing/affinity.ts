/** Far more conversations than a provider keeps cached for one user. */
const REMEMBERED = 5000;

/** Remembers which slot last answered each conversation, since that is where its prompt is cached. */
export class Affinity {
  #recent = new Map<string, { model: string; opening: number }>();
  #older = this.#recent;

  /** The slot to stay on. A request that is no longer than the opening starts anew, whatever its words. */
  slotOf(conversation: string, promptTokens: number): string | undefined {
    const known = this.#find(conversation);
    return known && promptTokens > known.opening ? known.model : undefined;
  }

  remember(conversation: string, promptTokens: number, model: string): void {
    const opening = Math.min(promptTokens, this.#find(conversation)?.opening ?? Infinity);
    if (this.#recent.size >= REMEMBERED) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(conversation, { model, opening });
  }

  #find(conversation: string) {
    return this.#recent.get(conversation) ?? this.#older.get(conversation);
  }
}
