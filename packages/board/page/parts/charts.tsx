// Charts are lists with every figure as text, so they need no sight, pointer or fixed width.
import { counted, money } from "@nightloom/format/browser";
import type { ComponentChildren } from "preact";
import type { DayCost, ModelTotal } from "../../src/answers.ts";
import { compact, dayName, estimatedPart, percent } from "../format.ts";

function toneOfShare(spent: number, limit: number): string {
  if (spent >= limit) return "bad";
  return spent >= 0.8 * limit ? "warn" : "accent";
}

/** What has been spent of a budget. */
export function Budget({ spent, limit, what }: { spent: number; limit: number; what: string }) {
  return (
    <div class="budget">
      <p>
        <strong>{money(spent)}</strong> of {money(limit)} {what}
      </p>
      <div class={`track ${toneOfShare(spent, limit)}`}>
        <i style={{ width: percent(spent, limit) }} />
      </div>
    </div>
  );
}

/** A column a day, under the line of the daily budget. */
export function DayChart({ days, limit }: { days: DayCost[]; limit: number }) {
  const dearest = Math.max(...days.map(({ cost }) => cost));
  // Under a budget that is far away, every column would be a sliver.
  const showsLimit = dearest === 0 || limit <= 8 * dearest;
  const top = 1.15 * Math.max(dearest, showsLimit ? limit : 0);
  const isCrowded = days.length > 7;
  return (
    <div class={`days ${isCrowded ? "crowded" : ""}`}>
      <p
        class={`limit ${showsLimit ? "" : "far"}`}
        style={{ bottom: showsLimit ? percent(limit, top) : "90%" }}
      >
        <span>
          {money(limit)} a day{showsLimit ? "" : " is above this chart"}
        </span>
      </p>
      <ol aria-label="Spend by day">
        {days.map(({ day, cost }) => (
          <li key={day} title={`${dayName(day, { dateStyle: "medium" })}: ${money(cost)}`}>
            <span class="day">
              {dayName(day, isCrowded ? { month: "short", day: "numeric" } : { weekday: "short" })}
            </span>
            <span class="cost">{cost > 0 && money(cost)}</span>
            {cost > 0 && <i class={toneOfShare(cost, limit)} style={{ height: percent(cost, top) }} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

type Bar = { key: string; label: ComponentChildren; cost: number; note?: string };

/** A bar for each thing that cost money, drawn against the dearest. */
export function Bars({ bars }: { bars: Bar[] }) {
  if (bars.length === 0) return <p class="empty">No model call has been paid for.</p>;
  const top = Math.max(...bars.map(({ cost }) => cost));
  return (
    <ol class="bars">
      {bars.map(({ key, label, cost, note }) => (
        <li key={key}>
          <span>{label}</span>
          <b>{money(cost)}</b>
          <div class="track accent">
            <i style={{ width: percent(cost, top) }} />
          </div>
          {note && <small>{note}</small>}
        </li>
      ))}
    </ol>
  );
}

export function ModelBars({ models }: { models: ModelTotal[] }) {
  const bars = models.map(({ model, cost, estimated, calls, input, output }) => ({
    key: model,
    label: model,
    cost,
    note: `${counted(calls, "call")} · ${compact(input)} tokens in, ${compact(output)} out${estimated > 0 ? ` · ${estimatedPart(estimated)}` : ""}`,
  }));
  return <Bars bars={bars} />;
}
