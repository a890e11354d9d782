import { isDeepStrictEqual } from "node:util";
import { resolveSelector, type Slot, splitModel, type ThinkingLevel } from "@nightloom/pool-core";
import { LRUCache } from "lru-cache";
import type { GatewayOptions } from "../gateway.ts";
import type { GrantOptions } from "../grant.ts";
import { type Address, addressOf } from "../models/address.ts";
import { type Endpoint, endpointOf } from "../models/endpoint.ts";
import { bareName } from "../models/family.ts";
import { type ListedPrices, modelFacts, type PricedModel } from "../models/model-facts.ts";
import type { Provider } from "../models/providers.ts";
import { type SlotFacts, slotFacts } from "../models/slot-facts.ts";
import { browses } from "../protocols/index.ts";

/** Clients choose the selectors, so only so many are remembered. */
const REMEMBERED_SELECTORS = 256;
const PRICES_FRESH_FOR = 10_000;
const BROWSES = "the model reads the web by itself, which needs network: open";

/** A slot with what is known of its model. */
export type KnownSlot = Slot &
  SlotFacts & {
    /** The same for one model at any provider. */
    bareName: string;
    provider: Provider | undefined;
    endpoint: (Endpoint & { address: Address }) | undefined;
    /** The facts of another model at the same provider. */
    sibling(id: string): PricedModel;
  };

/** A slot whose provider is set up and has its key. */
export type CallableSlot = KnownSlot & { provider: Provider; endpoint: NonNullable<KnownSlot["endpoint"]> };

/** The slots of a selector. `problem` says why there is none to call, if there is none. */
export type Selected = {
  selector: string;
  all: KnownSlot[];
  slots: CallableSlot[];
  thinking?: ThinkingLevel;
  problem?: string;
};

type Reach = Pick<GrantOptions, "providers" | "offline">;
type Sources = Pick<GatewayOptions, "pool" | "providers" | "models" | "tiers" | "health">;

/** The current pool, joined with providers and prices. */
export class Roster {
  readonly #sources: Sources;
  readonly #warn: (message: string) => void;
  readonly #selected = new LRUCache<string, Selected>({ max: REMEMBERED_SELECTORS });
  #pool: readonly Slot[] = [];
  #slots: KnownSlot[] = [];
  #listed: ListedPrices = {};
  #pricesReadAt = -Infinity;
  #reading: Promise<void> | undefined;

  constructor(sources: Sources, warn: (message: string) => void) {
    this.#sources = sources;
    this.#warn = warn;
  }

  /** Whether a scan may have found prices since they were last read. A scan also changes the pool. */
  get stale(): boolean {
    return performance.now() - this.#pricesReadAt > PRICES_FRESH_FOR || this.#sources.pool() !== this.#pool;
  }

  /** Reads the prices that providers list. Never rejects. */
  readPrices(): Promise<void> {
    this.#reading ??= this.#readPrices().finally(() => {
      this.#pricesReadAt = performance.now();
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #readPrices(): Promise<void> {
    try {
      const listed = (await this.#sources.health.listedPrices?.()) ?? {};
      if (isDeepStrictEqual(listed, this.#listed)) return;
      this.#listed = listed;
      this.#pool = [];
    } catch (error) {
      this.#warn(`The prices that providers list could not be read again: ${(error as Error).message}`);
    }
  }

  /** The slots of a selector at the allowed providers. The answer is the same object until the pool changes. */
  select(selector: string, { providers, offline }: Reach = {}): Selected {
    const pool = this.#sources.pool();
    if (pool !== this.#pool) {
      this.#pool = pool;
      const sources = { ...this.#sources, listed: this.#listed };
      this.#slots = pool.map((slot) => know(slot, sources));
      this.#selected.clear();
    }
    const key = providers || offline ? `${selector}\n${providers}\n${offline}` : selector;
    let selected = this.#selected.get(key);
    if (!selected) {
      selected = this.#resolve(selector, { providers, offline });
      if (selected.all.length > 0 && key.length < 1000) this.#selected.set(key, selected);
    }
    return selected;
  }

  #resolve(text: string, { providers, offline }: Reach): Selected {
    const found = resolveSelector(text, { slots: this.#slots, tiers: this.#sources.tiers });
    if (found.kind === "problem") return { selector: text, all: [], slots: [], problem: found.message };

    const { selector, thinking } = found;
    const allowed = providers?.map((name) => name.toLowerCase());
    const permitted = found.slots.filter(
      (slot) => allowed?.includes(splitModel(slot.model).provider.toLowerCase()) ?? true,
    );
    const all = permitted.map((slot) =>
      offline && browses(slot.model) ? { ...slot, problem: BROWSES } : slot,
    );
    const slots = all.filter((slot): slot is CallableSlot => !slot.problem);
    if (slots.length > 0) return { selector, all, slots, thinking };
    const causes = [...new Set(all.map((slot) => slot.problem))].join("; ");
    const why = causes || `none is at an allowed provider (${providers?.join(", ")})`;
    return { selector, all, slots, problem: `no slot of ${selector} can be called: ${why}` };
  }
}

function know(slot: Slot, sources: Sources & { listed: ListedPrices }): KnownSlot {
  const { provider: name, id } = splitModel(slot.model);
  const provider = sources.providers.get(name.toLowerCase());
  const endpoint = provider && endpointOf(provider, id);
  return {
    ...slot,
    ...slotFacts(slot, sources),
    bareName: bareName(slot.model),
    provider,
    sibling: (other) => modelFacts(`${name}/${other}`, sources),
    endpoint: endpoint && { ...endpoint, address: addressOf(endpoint.baseUrl) },
  };
}
