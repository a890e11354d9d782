import { setTimeout as sleep } from "node:timers/promises";
import { StoreError } from "./store-error.ts";

const PATIENCE_MS = 60_000;
const RETRY_MS = 250;

/** Makes `connect` wait for a server that has answered before and is away now. */
export function retryWhileAway<T>(
  connect: () => Promise<T>,
  onAway: (error: StoreError | undefined) => void,
): () => Promise<T> {
  let server: "unknown" | "there" | "away" = "unknown";

  async function until(deadline: number): Promise<T> {
    try {
      const connection = await connect();
      if (server === "away") onAway(undefined);
      server = "there";
      return connection;
    } catch (error) {
      if (server === "unknown" || !(error instanceof StoreError && error.fault === "unavailable"))
        throw error;
      if (server === "there") onAway(error);
      server = "away";
      if (performance.now() > deadline) throw error;
      await sleep(RETRY_MS);
      return until(deadline);
    }
  }
  return () => until(performance.now() + PATIENCE_MS);
}
