import { useEffect, useState } from "preact/hooks";

/** The last answer that came, and why the last request brought none. */
export type Answer<T> = { data?: T; error?: string };

const PATIENCE_MS = 15_000;
const NO_CONTACT = 'The board’s server does not answer. Start it again with "conductor board".';

async function ask<T>(path: string, query: Record<string, string>): Promise<Answer<T>> {
  const offset = String(-new Date().getTimezoneOffset());
  try {
    const response = await fetch(`/api/${path}?${new URLSearchParams({ ...query, offset })}`, {
      headers: { authorization: `Bearer ${new URLSearchParams(location.search).get("token")}` },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const body = await response.json();
    return response.ok ? { data: body } : { error: body.error };
  } catch {
    return { error: NO_CONTACT };
  }
}

/** Asks the read API, and again every so often while the page is in sight. */
export function useAnswer<T>(path: string, query: Record<string, string> = {}, everyMs = 2000): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  useEffect(() => {
    let timer: number | undefined;
    let newest = 0;
    async function refresh(): Promise<void> {
      clearTimeout(timer);
      const turn = ++newest;
      const fresh = await ask<T>(path, query);
      if (turn !== newest) return;
      setAnswer((old) => ({ data: old.data, ...fresh }));
      if (!document.hidden) timer = setTimeout(refresh, everyMs);
    }
    void refresh();
    document.addEventListener("visibilitychange", refresh);
    return () => {
      newest++;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [path, JSON.stringify(query)]);
  return answer;
}
