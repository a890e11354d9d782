import type {
  FailureKind,
  HealthChange,
  HealthRecord,
  Slot,
  ThinkingLevel,
  Tier,
} from "@nightloom/pool-core";
import type { GatewayEvent } from "./events.ts";
import type { Grant, GrantOptions } from "./grant.ts";
import type { ListedPrices, ModelFacts, ModelSettings } from "./models/model-facts.ts";
import type { Provider } from "./models/providers.ts";
import type { SpendBook } from "./money/spend-book.ts";

/** Where cooldowns and benches are kept, so that every process agrees on them. */
export type HealthBook = {
  read(): Promise<Map<string, HealthRecord>>;
  change(changes: HealthChange[]): Promise<void>;
  /** The prices that the last scan found in the providers' lists. */
  listedPrices?(): Promise<ListedPrices>;
};

/** How long the gateway waits, in milliseconds. */
export type Patience = {
  /** For a slot or for room in a budget, before it answers 429. */
  queue: number;
  /** For a grant's turn behind other calls, which are known to end. */
  turn: number;
  /** For a reply's first content. Twice as long if it is not streamed, or while the provider shows life. */
  firstByte: number;
  /** For the next piece of a reply. */
  silence: number;
  /** Between the signs of life that it sends to a client whose stream has nothing yet. */
  keepAlive: number;
};

/** What a gateway is made from. */
export type GatewayOptions = {
  /** The providers that may be contacted, from `resolveProviders`. */
  providers: ReadonlyMap<string, Provider>;
  /** What the catalogue lacks, by `provider/model`; `*` stands for any text. */
  models?: Readonly<Record<string, ModelSettings>>;
  tiers?: readonly Tier[];
  /** The current slots. Return the same array until they change. */
  pool(): readonly Slot[];
  health: HealthBook;
  spend: SpendBook;
  /** US$ in any 24 hours, over everyone who shares `spend`. A function is asked before each call. */
  dailySpend?: number | (() => number);
  patience?: Partial<Patience>;
  /** The cap of a grant that names none. */
  requestsPerMinute?: number;
  onEvent?(event: GatewayEvent): void;
  now?(): number;
};

/** A slot as a caller would get it now. */
export type SlotDescription = ModelFacts & {
  /** `provider/model`. */
  model: string;
  fallback: boolean;
  /** The largest prompt that it is sent: its context, or less under `tpm` or where prompts get cut. */
  maxPrompt?: number;
  /** A slot whose provider is unknown or has no key is `benched`, with no `until`. */
  state: "ready" | "cooling" | "benched";
  until?: number;
  /** Why it is not ready. */
  reason?: string;
  /** The kind of failure that it is cooling for. */
  failure?: FailureKind;
  /** Its latest failure is of a kind that passes within minutes, and has not gone on for long. */
  passing?: boolean;
  /** The level that the selector ends in. */
  thinking?: ThinkingLevel;
};

/** Where and how to serve. */
export type ListenOptions = {
  /** Left out: any free port. */
  port?: number;
  /** Left out: loopback. */
  host?: string;
  /** A token for the whole pool, bound only by `dailySpend`. Left out: only grants are served. */
  token?: string;
  /** Holds that token's streamed replies until they are whole. A grant's always are. */
  hold?: boolean;
};

/** The one door to the providers. */
export type Gateway = {
  /** Serves HTTP. `url` is the origin, with no `/v1`. */
  listen(options?: ListenOptions): Promise<{ url: string }>;
  /** The slots of a selector at the allowed providers, in file order; none if it names none. */
  describe(selector: string, options?: { providers?: readonly string[] }): Promise<SlotDescription[]>;
  /** Makes a token that is good for one selector and its budgets until it is revoked. */
  grant(options: GrantOptions): Grant;
  /** Cancels what is in flight and records what it cost. */
  close(): Promise<void>;
};
