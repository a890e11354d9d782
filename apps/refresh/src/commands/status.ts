import { advice, oneLine, paint, printJson, table, warn } from "@nightloom/cli";
import { poolStatus, type SlotStatus } from "@nightloom/refresher";
import { type CommonFlags, readConfig, readSlots, withSetting } from "../open-setting.ts";
import { showSpeed, showUntil } from "../show-time.ts";

const COLOURS = { ready: "green", cooling: "yellow", benched: "red" } as const;

export async function status(flags: CommonFlags): Promise<void> {
  const config = readConfig(flags);
  const pool = await readSlots(config);
  const slots = await withSetting(config, "read", (setting) => poolStatus(setting, pool));
  for (const problem of new Set(slots.flatMap(({ problem }) => problem ?? []))) warn(problem);
  if (flags.json) return printJson({ slots: slots.map(asJson) });
  if (slots.length === 0) return console.log(advice(`${config.pool} has no slot yet; run "pool refresh".`));
  console.log(table(["SLOT", "STATE", "UNTIL", "LOAD", "SPEED", "$/M IN/OUT", "WHY"], slots.map(asRow)));
}

function asJson(slot: SlotStatus): object {
  return slot.state !== "ready" && slot.until ? { ...slot, until: new Date(slot.until).toISOString() } : slot;
}

function asRow(slot: SlotStatus): string[] {
  const { model, fallback, state, load, ceiling, latencyMs, price } = slot;
  const rate = (dollars: number): number => Number(dollars.toPrecision(3));
  return [
    fallback ? `${model} (fallback)` : model,
    paint(COLOURS[state], state),
    state !== "ready" && slot.until ? showUntil(slot.until) : "",
    `${load}/${ceiling}`,
    latencyMs === undefined ? "-" : showSpeed(latencyMs),
    price.source === "unknown" ? "unknown" : `${rate(price.input)}/${rate(price.output)}`,
    oneLine(why(slot), 100),
  ];
}

function why(slot: SlotStatus): string {
  if (slot.state !== "ready") return slot.reason;
  return slot.trial ? "its cooldown is over; one request will try it" : "";
}
