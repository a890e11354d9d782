import { counted, duration } from "@nightloom/format/browser";
import type { SlotView } from "../../src/answers.ts";
import { moment } from "../format.ts";
import { Badge } from "../parts/badge.tsx";
import { Advice, Panel } from "../parts/text.tsx";

const READY_IN_SIGHT = 6;

/** The pool, with what cannot be used first and then what is busiest. */
export function Slots({ slots, now }: { slots: SlotView[]; now: number }) {
  const down = slots.filter(({ state }) => state !== "ready");
  const ready = slots.filter(({ state }) => state === "ready").sort((a, b) => b.load - a.load);
  const rest = ready.slice(READY_IN_SIGHT);
  const list = (some: SlotView[]) => (
    <ul class="lines">
      {some.map((slot) => (
        <Slot key={slot.model} slot={slot} now={now} />
      ))}
    </ul>
  );
  return (
    <Panel
      title="Models"
      aside={slots.length > 0 && <span>{`${ready.length} of ${slots.length} ready`}</span>}
    >
      {slots.length === 0 && <Advice text="The pool has no slot. Fill it with `pool refresh`." />}
      {list([...down, ...ready.slice(0, READY_IN_SIGHT)])}
      {rest.length > 0 && (
        <details class="more">
          <summary>{counted(rest.length, "more ready slot")}</summary>
          {list(rest)}
        </details>
      )}
    </Panel>
  );
}

function Slot({ slot, now }: { slot: SlotView; now: number }) {
  const { model, state, until, reason, fallback, load, ceiling } = slot;
  return (
    <li>
      <span title={model}>
        {model} {fallback && <small>fallback</small>}
      </span>
      {load > 0 && <small>{`${load} of ${ceiling} busy`}</small>}
      <Badge word={state} />
      {state !== "ready" && (
        <p>
          {until !== undefined && until > now && (
            <b>{`Until ${moment(until, now)}, in ${duration(until - now)}`}</b>
          )}{" "}
          ({reason})
        </p>
      )}
    </li>
  );
}
