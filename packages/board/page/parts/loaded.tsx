import { type ComponentChildren, createContext } from "preact";
import type { Answer } from "../api.ts";

/** Whether what is shown is only the last that was heard. Nothing is then shown as working. */
export const Stale = createContext(false);

type Props<T> = { answer: Answer<T>; children(data: T): ComponentChildren };

/** Shows an answer, and keeps it in sight under a notice when the next one fails. */
export function Loaded<T>({ answer: { data, error }, children }: Props<T>) {
  return (
    <Stale.Provider value={error !== undefined}>
      {error && (
        <p class="notice bad" role="alert">
          {error} {data && "What is shown may be out of date."}
        </p>
      )}
      {data ? children(data) : !error && <p class="empty">Loading…</p>}
    </Stale.Provider>
  );
}
