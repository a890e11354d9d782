import { open } from "node:fs/promises";

/** Far less than a provider takes to answer, so a call is on the disk before it has cost anything to speak of. */
const WINDOW_MS = 50;

/** Lets the commits of a burst share one flush. Flushing each would halve the rate of a busy gateway. */
export class SharedFlush {
  readonly #flushLog: () => Promise<void>;
  #committedAt = -Infinity;
  #timer: NodeJS.Timeout | undefined;

  constructor(flushLog: () => Promise<void>) {
    this.#flushLog = flushLog;
  }

  /** Whether a commit may leave its flush for later. */
  get isInBurst(): boolean {
    return performance.now() - this.#committedAt < WINDOW_MS;
  }

  /** A commit has flushed itself and all before it. */
  flushed(): void {
    this.#committedAt = performance.now();
  }

  /** A commit has left its flush for later. */
  owed(): void {
    this.#committedAt = performance.now();
    this.#timer ??= setTimeout(() => this.flushNow(), WINDOW_MS);
  }

  /** Flushes what is owed. If that fails, the next commit flushes itself, and its caller hears why. */
  async flushNow(): Promise<void> {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    await this.#flushLog().catch(() => {
      this.#committedAt = -Infinity;
    });
  }
}

/** Flushes a database's write-ahead log. SQLite holds no lock on that file, so closing it releases none. */
export async function flushLogOf(file: string): Promise<void> {
  const log = await open(`${file}-wal`, "r+");
  await log.datasync().finally(() => log.close());
}
