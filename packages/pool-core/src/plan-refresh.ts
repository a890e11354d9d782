import { parsePool } from "./parse-pool.ts";
import { checkModel } from "./read-slot.ts";
import { isTooDear, type ScanResult, scoreOf } from "./score.ts";
import { type Contender, selectSlots } from "./select-slots.ts";
import { matchesModel } from "./selector.ts";
import { type Slot, splitModel } from "./slot.ts";
import { writePool } from "./write-pool.ts";

const DEFAULT_SIZE = 10;
const MOST_SPARES = 5;

/** What the user asks of a refresh. */
export type RefreshPolicy = {
  /** How many primary slots to select. Left out: 10, and a larger pool keeps its size. */
  size?: number | undefined;
  /** US$ per million tokens, input or output. */
  maxPrice?: number | undefined;
  /** The models that tiers and council seats name, wildcards included. None is dropped for its score. */
  named?: readonly string[];
  /** YYYY-MM-DD, for the file's `# refreshed` line. */
  date?: string;
};

/** The next pool file, and how it differs. `refusal` says why the write guard would keep the old one. */
export type RefreshPlan = {
  text: string;
  /** How many slots it holds. */
  size: number;
  /** The models that become primary slots, and those that stop being one. */
  added: string[];
  removed: { model: string; reason: string }[];
  /** The next best healthy models, which it holds as fallbacks. */
  spares: string[];
  refusal?: string | undefined;
};

/** Decides the next pool from the present one and a scan. A member that was not scanned is left alone. */
export function planRefresh(
  file: string,
  scan: readonly ScanResult[],
  policy: RefreshPolicy = {},
): RefreshPlan {
  const { slots, excludedProviders } = parsePool(file);
  const { named = [], maxPrice } = policy;
  const results = scan.filter(({ model }) => !excludedProviders.includes(providerOf(model)));
  const byModel = new Map(results.map((result) => [result.model.toLowerCase(), result]));
  const resultOf = ({ model }: Slot) => byModel.get(model.toLowerCase());
  const isNamed = (model: string): boolean => named.some((pattern) => matchesModel(pattern, model));
  const working = new Set(
    results.filter(({ outcome }) => outcome.kind === "answered").map(({ model }) => providerOf(model)),
  );

  const primaries = slots.filter((slot) => !slot.fallback);
  const unfit = new Map(
    primaries.map((slot) => [
      slot,
      whyUnfit(resultOf(slot), working, isNamed(slot.model) ? undefined : maxPrice),
    ]),
  );
  const members = primaries
    .filter((slot) => !unfit.get(slot))
    .map((slot) => contender(slot.model, resultOf(slot), isNamed(slot.model)));

  const settled = slots.filter((slot) => !slot.spare);
  const present = new Set(settled.map(({ model }) => model.toLowerCase()));
  const outside = [...byModel.values()].filter(
    ({ model, outcome }) =>
      outcome.kind === "answered" && !present.has(model.toLowerCase()) && !checkModel(model),
  );
  // A model that the configuration names in full is wanted, whatever its score and price.
  const isWanted = ({ model }: ScanResult) =>
    named.some((name) => name.toLowerCase() === model.toLowerCase());
  const enter = (result: ScanResult) => contender(result.model, result, isNamed(result.model));
  const chosen = selectSlots(
    [...members, ...outside.filter(isWanted).map(enter)],
    outside.filter((result) => !isWanted(result) && isEligible(result, maxPrice)).map(enter),
    policy.size ?? Math.max(DEFAULT_SIZE, primaries.length),
  );

  const seated = new Set(chosen.map(({ model }) => model));
  const added = outside.filter(({ model }) => seated.has(model)).sort((a, b) => scoreOf(b) - scoreOf(a));
  const kept = settled.filter((slot) => slot.fallback || seated.has(slot.model));

  // A slot that changes its section keeps the limits that it has.
  const lines = new Map(slots.map((slot) => [slot.model.toLowerCase(), slot]));
  const slotOf = (result: ScanResult): Slot => lines.get(result.model.toLowerCase()) ?? newSlot(result);
  const placed = [...kept, ...added.map((result) => ({ ...slotOf(result), fallback: false, spare: false }))];
  const spares = chooseSpares(
    placed,
    slots.filter((slot) => slot.spare && !whyUnfit(resultOf(slot), working, maxPrice)),
    [...byModel.values()]
      .filter((result) => isEligible(result, maxPrice) && !checkModel(result.model))
      .sort((a, b) => scoreOf(b) - scoreOf(a))
      .map(slotOf),
  );
  const text = writePool(file, [...placed, ...spares], { date: policy.date });
  return {
    text,
    size: placed.length + spares.length,
    added: added.map(({ model }) => model),
    removed: primaries
      .filter(({ model }) => !seated.has(model))
      .map((slot) => ({ model: slot.model, reason: unfit.get(slot) ?? whyOutscored(resultOf(slot)) })),
    spares: spares.map(({ model }) => model),
    refusal: guard(settled.length, text),
  };
}

/** Spares stay while they are fit, so that the file does not change with every probe's speed. */
function chooseSpares(placed: Slot[], earlier: Slot[], bestFirst: Slot[]): Slot[] {
  const taken = new Set(placed.map(({ model }) => model.toLowerCase()));
  return [...new Set([...earlier, ...bestFirst])]
    .filter(({ model }) => !taken.has(model.toLowerCase()))
    .slice(0, MOST_SPARES)
    .map((slot) => ({ ...slot, fallback: true, spare: true }));
}

/** The slot that a model gets when it joins a pool. */
export function newSlot({ model, context, local }: Pick<ScanResult, "model" | "context" | "local">): Slot {
  return {
    model,
    weight: local ? 1 : 2,
    ceiling: local ? 1 : 4,
    ...(context && { context }),
    // A provider's free variants draw on one allowance.
    ...(model.endsWith(":free") && { bucket: `${providerOf(model)}-free` }),
    fallback: false,
  };
}

function whyUnfit(
  result: ScanResult | undefined,
  working: Set<string>,
  maxPrice?: number,
): string | undefined {
  if (!result) return undefined;
  const { outcome, model, price } = result;
  if (outcome.kind === "answered") {
    return isTooDear(price, maxPrice) ? `costs more than $${maxPrice} per million tokens` : undefined;
  }
  // Where no model answers, the key is at fault, and a new key should find its slots still there.
  const closed = outcome.failure.kind === "auth" && working.has(providerOf(model));
  return closed || outcome.failure.kind === "model-gone" ? `model-gone: ${outcome.detail}` : undefined;
}

function whyOutscored(result: ScanResult | undefined): string {
  if (result?.outcome.kind === "failed") return `refuses the probe: ${result.outcome.detail}`;
  return result?.outcome.tools === false ? "makes no tool call" : "others score better";
}

function isEligible({ outcome, price }: ScanResult, maxPrice: number | undefined): boolean {
  const affordable = maxPrice === undefined || (price !== undefined && !isTooDear(price, maxPrice));
  return outcome.kind === "answered" && outcome.tools === true && affordable;
}

function contender(model: string, result: ScanResult | undefined, named: boolean): Contender {
  const outcome = result?.outcome;
  const judged = outcome?.kind === "answered" || outcome?.failure.kind === "bad-request";
  return {
    model,
    provider: providerOf(model),
    score: result ? scoreOf(result) : 0,
    capable: outcome?.kind === "answered" && outcome.tools !== false,
    safe: named || !judged,
  };
}

function guard(before: number, text: string): string | undefined {
  const { slots, problems } = parsePool(text);
  if (problems[0]) return `the new pool is invalid (line ${problems[0].line}: ${problems[0].message})`;
  const after = slots.filter((slot) => !slot.spare).length;
  if (after < before / 2) return `the pool would shrink from ${before} slots to ${after}`;
  return undefined;
}

function providerOf(model: string): string {
  return splitModel(model).provider.toLowerCase();
}
