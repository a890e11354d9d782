/** Gives back what was taken. */
export type Release = () => void;

/** A number of bytes that requests take and give back. One that does not fit waits, and smaller ones may pass it. */
export class Quota {
  readonly #size: number;
  readonly #waiting = new Set<{ bytes: number; admit(): void }>();
  #taken = 0;

  constructor(size: number) {
    this.#size = Math.floor(size);
  }

  /** More than the whole quota counts as the whole. */
  take(wanted: number): Release | Promise<Release> {
    const bytes = Math.min(wanted, this.#size);
    const release = () => this.#release(bytes);
    if (this.#admits(bytes)) return release;
    return new Promise((resolve) => this.#waiting.add({ bytes, admit: () => resolve(release) }));
  }

  #admits(bytes: number): boolean {
    if (this.#taken + bytes > this.#size) return false;
    this.#taken += bytes;
    return true;
  }

  #release(bytes: number): void {
    this.#taken -= bytes;
    for (const waiter of this.#waiting) {
      if (!this.#admits(waiter.bytes)) continue;
      this.#waiting.delete(waiter);
      waiter.admit();
    }
  }
}
