import { useEffect, useState } from "preact/hooks";
import { ACTED, type Answer, ask } from "./api.ts";

type Options = {
  everyMs?: number;
  /** Starts from the last answer to the same question, so that a list has its length when one comes back to it. */
  remembers?: boolean;
};

const remembered = new Map<string, { question: string; data: unknown }>();

/** While no answer comes, the time in the last one must still go on, or "just now" would stay. */
function aged<T>(data: T | undefined, byMs: number): T | undefined {
  const now = (data as { now?: number } | undefined)?.now;
  return data && now !== undefined ? { ...data, now: now + byMs } : data;
}

/** Asks the read API, and again after an action and every so often while the page is in sight. */
export function useAnswer<T>(
  path: string,
  query: Record<string, string> = {},
  { everyMs = 2000, remembers = false }: Options = {},
): Answer<T> {
  const question = JSON.stringify(query);
  const [answer, setAnswer] = useState<Answer<T>>(() => {
    const last = remembered.get(path);
    return last?.question === question ? { data: last.data as T } : {};
  });
  useEffect(() => {
    let timer: number | undefined;
    let newest = 0;
    let shownAt = Date.now();
    async function refresh(): Promise<void> {
      clearTimeout(timer);
      const turn = ++newest;
      const fresh = await ask<T>(path, query);
      if (turn !== newest) return;
      if (remembers && fresh.data) remembered.set(path, { question, data: fresh.data });
      const sinceMs = Date.now() - shownAt;
      shownAt += sinceMs;
      setAnswer((old) => ({ data: aged(old.data, sinceMs), ...fresh }));
      if (!document.hidden) timer = setTimeout(refresh, everyMs);
    }
    void refresh();
    document.addEventListener("visibilitychange", refresh);
    addEventListener(ACTED, refresh);
    return () => {
      newest++;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
      removeEventListener(ACTED, refresh);
    };
  }, [path, question]);
  return answer;
}
