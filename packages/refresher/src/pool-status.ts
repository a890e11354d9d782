import { modelFacts, type Price, providerProblem, resolveProviders } from "@nightloom/gateway";
import { type Slot, type SlotState, slotState, splitModel } from "@nightloom/pool-core";
import type { Setting } from "./setting.ts";

/** A slot with all that is known of it now. */
export type SlotStatus = Slot &
  SlotState & {
    /** Requests in flight, over all processes. */
    load: number;
    /** How long its last answered probe took. */
    latencyMs: number | undefined;
    price: Price;
    /** Why its provider cannot be called from here, such as a missing key. */
    problem: string | undefined;
  };

/** Describes slots from the store and the catalogue. It contacts no provider. */
export async function poolStatus(
  { config, env, store }: Setting,
  slots: readonly Slot[],
): Promise<SlotStatus[]> {
  const providers = resolveProviders(config.providers, env);
  const [health, speeds, loads, now] = await Promise.all([
    store.health.read(),
    store.health.speeds(),
    store.spend.load(),
    store.now(),
  ]);
  return slots.map((slot) => {
    const name = splitModel(slot.model).provider.toLowerCase();
    const { price, context } = modelFacts(slot.model, { providers, models: config.models });
    return {
      ...slot,
      ...slotState(slot, health, now),
      context: slot.context ?? context,
      load: loads.get(slot.model) ?? 0,
      latencyMs: speeds.get(slot.model),
      price,
      problem: providerProblem(name, providers.get(name)),
    };
  });
}
