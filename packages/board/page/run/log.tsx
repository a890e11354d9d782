import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunDetail } from "../../src/answers.ts";
import { second } from "../format.ts";

const NEAR_THE_END = 40;

/** What the agent said and did. It follows new lines until the reader scrolls back. */
export function Log({ log }: RunDetail) {
  const box = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [log.at(-1)?.seq]);

  if (log.length === 0) return <p class="panel empty">The agent has logged nothing.</p>;
  return (
    <div
      ref={box}
      class="panel log mono"
      role="log"
      aria-label="The agent’s log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
      }}
    >
      {log.map(({ seq, at, text }) => (
        <p key={seq}>
          <time>{second(at)}</time>
          <span class="prose">{text}</span>
        </p>
      ))}
    </div>
  );
}
