import { type Slot, splitModel } from "@nightloom/pool-core";
import { endpointOf, NO_ENDPOINT } from "./endpoint.ts";
import { modelFacts, type PricedModel, type Sources } from "./model-facts.ts";
import { providerProblem } from "./providers.ts";

/** What a server that cuts prompts is taken to hold when nobody says: the smallest of Ollama's defaults. */
const CUTTING_CONTEXT = 4096;
/** Sizes are estimates, and such a server does not say when one was too low. */
const CUTTING_SHARE = 0.75;

/** What follows for a slot from its line, its provider and its model. */
export type SlotFacts = {
  facts: PricedModel;
  /** The largest prompt that it is sent. */
  room: number;
  /** Why it can never be called. */
  problem: string | undefined;
};

/** Gathers a slot's facts. Its own `c:` wins over what is known of its model. */
export function slotFacts(slot: Slot, sources: Sources): SlotFacts {
  const { provider: name, id } = splitModel(slot.model);
  const provider = sources.providers.get(name.toLowerCase());
  const facts = modelFacts(slot.model, sources);
  const cuts = provider?.cutsPrompts === true;
  const context = slot.context ?? facts.context ?? (cuts ? CUTTING_CONTEXT : undefined);
  return {
    facts: { ...facts, context },
    room: Math.min(Math.floor((context ?? Infinity) * (cuts ? CUTTING_SHARE : 1)), slot.tpm ?? Infinity),
    problem:
      providerProblem(name, provider) ?? (provider && endpointOf(provider, id) ? undefined : NO_ENDPOINT),
  };
}
