/** For a command that only walks the files. One that meets a named pipe would otherwise wait for ever. */
export const LISTING_TIMEOUT_MS = 120_000;

const GRACE_MS = 3000;

/** Runs a task that is ended soon after `signal`, not at once: a cancelled run still captures its work. */
export async function withGrace<T>(
  signal: AbortSignal | undefined,
  task: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const countDown = (): void => {
    timer = setTimeout(() => late.abort(), GRACE_MS);
  };
  if (signal?.aborted) countDown();
  else signal?.addEventListener("abort", countDown);
  try {
    return await task(late.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", countDown);
  }
}
