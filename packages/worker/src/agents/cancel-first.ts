import { rm } from "node:fs/promises";

const GRACE_MS = 2000;

/** On `stop`, removes an agent's lifeline, so that it can cancel its turn. The signal that kills it comes later. */
export function cancelFirst(
  lifeline: string,
  stop: AbortSignal | undefined,
): { signal: AbortSignal; close(): void } {
  const kill = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    timer = setTimeout(() => kill.abort(), GRACE_MS);
    rm(lifeline).catch(() => kill.abort());
  };
  if (stop?.aborted) kill.abort();
  stop?.addEventListener("abort", cancel);
  return {
    signal: kill.signal,
    close() {
      clearTimeout(timer);
      stop?.removeEventListener("abort", cancel);
    },
  };
}
