import type { Store } from "@nightloom/store";

const SET_EVERY_MS = 60_000;

/** A clock that keeps the database's time, so that a cooldown ends at one moment on every machine. */
export async function databaseClock(
  store: Pick<Store, "now">,
  local: () => number = Date.now,
): Promise<() => number> {
  let skew = 0;
  let setAt = local();
  async function set(): Promise<void> {
    const time = await store.now();
    skew = time - local();
  }

  await set();
  return () => {
    if (Math.abs(local() - setAt) > SET_EVERY_MS) {
      setAt = local();
      // While the database is away the last skew stands, and those who need the store report it.
      void Promise.allSettled([set()]);
    }
    return local() + skew;
  };
}
