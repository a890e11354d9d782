import { type Price, resolveProviders, slotFacts } from "@nightloom/gateway";
import { type Slot, type SlotState, slotState } from "@nightloom/pool-core";
import { readHealth, type Setting } from "./setting.ts";

/** A slot that cannot be called is out of use until the user mends that. */
type Uncallable = { state: "benched"; reason: string; until?: undefined };

/** A slot with all that is known of it now. */
export type SlotStatus = Slot &
  (SlotState | Uncallable) & {
    /** Requests in flight, over all processes. */
    load: number;
    /** How long its last answered probe took. */
    latencyMs: number | undefined;
    price: Price;
    /** The largest prompt that the gateway sends it, if there is a limit. */
    maxPrompt: number | undefined;
    /** Why its provider cannot be called from here, such as a missing key. */
    problem: string | undefined;
  };

/** Describes slots from the store and the catalogue. It contacts no provider. */
export async function poolStatus(setting: Setting, slots: readonly Slot[]): Promise<SlotStatus[]> {
  const { config, env, store } = setting;
  const providers = resolveProviders(config.providers, env);
  const [health, speeds, loads, now, listed] = await Promise.all([
    readHealth(setting),
    store.health.speeds(),
    store.spend.load(),
    store.now(),
    store.health.listedPrices(),
  ]);
  return slots.map((slot) => {
    const { facts, room, problem } = slotFacts(slot, { providers, models: config.models, listed });
    const stored = slotState(slot, health, now);
    // The daemon may have a key that this shell lacks, so a pause that it recorded still shows.
    const state =
      problem && stored.state === "ready" ? ({ state: "benched", reason: problem } as const) : stored;
    return {
      ...slot,
      ...state,
      context: facts.context,
      load: loads.get(slot.model) ?? 0,
      latencyMs: speeds.get(slot.model),
      price: facts.price,
      maxPrompt: room < Infinity ? room : undefined,
      problem,
    };
  });
}
