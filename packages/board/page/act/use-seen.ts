import { createContext } from "preact";
import { useRef, useState } from "preact/hooks";
import type { RunCard } from "../../src/answers.ts";

/** The run as the reader has seen it, which is what an action names. */
export type Seen = {
  run: string;
  commit: string;
  stamp: string;
  /** The page has since been brought up to date with something that the reader may have missed. */
  isBehind: boolean;
  /** The reader has looked again. */
  catchUp(): void;
  /** The reader's own action is on record, so the stamp that follows it is no news. */
  acted(): void;
};

export const SeenRun = createContext<Seen | undefined>(undefined);

const BUSY = ["queued", "running", "interrupted", "parked"];

/**
 * The page updates itself, so its newest commit may be one that nobody has read. Once a run rests on it, the
 * commit that is named stays until the reader says that they have looked again.
 */
export function useSeen({ id, state, commit, stamp, offers }: RunCard): Seen {
  const held = useRef<{ commit: string; stamp: string; hasActed?: boolean } | undefined>(undefined);
  const [, redraw] = useState(0);
  const isBusy = BUSY.includes(state);
  if (held.current?.hasActed && held.current.stamp !== stamp)
    held.current = { commit: held.current.commit, stamp };
  if (!isBusy) held.current ??= { commit, stamp };

  const named = (!isBusy && held.current) || { commit, stamp };
  return {
    run: id,
    commit: named.commit,
    stamp: named.stamp,
    isBehind: offers.length > 0 && (named.commit !== commit || named.stamp !== stamp),
    catchUp() {
      held.current = undefined;
      redraw((count) => count + 1);
    },
    acted() {
      if (held.current) held.current.hasActed = true;
      redraw((count) => count + 1);
    },
  };
}
