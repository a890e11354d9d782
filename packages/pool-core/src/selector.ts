import type { Slot, SlotSettings } from "./slot.ts";

/** A named group of slots. A member is a slot's name, in which `*` stands for any text. */
export type Tier = { name: string; models: readonly string[] };

/** How hard a model is asked to think, written after a selector: `@deep:high`. */
export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh";

const THINKING_LEVELS: readonly ThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh"];

/** The slots that a selector names, in file order and never none, or why it names none. */
export type Selection<S extends SlotSettings = Slot> =
  | { kind: "slots"; selector: string; slots: S[]; thinking?: ThinkingLevel }
  | { kind: "problem"; message: string };

/** What a selector is resolved against. */
export type Scope<S extends SlotSettings> = { slots: readonly S[]; tiers?: readonly Tier[] };

/** Resolves `pool`, `@TIER` or `provider/model`. `selector` in the answer is spelled as the pool spells it. */
export function resolveSelector<S extends SlotSettings>(text: string, scope: Scope<S>): Selection<S> {
  const name = text.trim();
  const whole = resolveName(name, scope);
  // A model's own name may end in ":high", so the whole text is tried first.
  if (whole.kind === "slots") return whole;
  const { name: bare, thinking } = splitThinking(name);
  if (!thinking) return whole;
  const base = resolveName(bare, scope);
  return base.kind === "slots" ? { ...base, thinking } : base;
}

/** Takes a thinking level off the end of a selector. */
export function splitThinking(selector: string): { name: string; thinking?: ThinkingLevel } {
  const thinking = THINKING_LEVELS.find((level) => selector.toLowerCase().endsWith(`:${level}`));
  return thinking ? { name: selector.slice(0, -thinking.length - 1), thinking } : { name: selector };
}

/** Whether a tier's member, with its wildcards, names this model. Letter case does not count. */
export function matchesModel(pattern: string, model: string): boolean {
  const name = model.toLowerCase();
  const [first = "", ...rest] = pattern.toLowerCase().split("*");
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}

function resolveName<S extends SlotSettings>(name: string, { slots, tiers = [] }: Scope<S>): Selection<S> {
  const found = (selector: string, matching: S[], otherwise: string): Selection<S> =>
    matching.length > 0 ? { kind: "slots", selector, slots: matching } : problem(otherwise);
  const shown = JSON.stringify(name.slice(0, 200));

  if (name.toLowerCase() === "pool")
    return found("pool", [...slots], "the pool is empty; add a slot, or run pool refresh");
  if (name.startsWith("@")) {
    const tier =
      tiers.find((each) => `@${each.name}` === name) ??
      tiers.find((each) => `@${each.name}`.toLowerCase() === name.toLowerCase());
    if (!tier)
      return problem(`${shown} is not a tier; use ${list(["pool", ...tiers.map((t) => `@${t.name}`)])}`);
    const members = slots.filter((slot) => tier.models.some((member) => matchesModel(member, slot.model)));
    return found(
      `@${tier.name}`,
      members,
      `no slot of the pool is in ${shown}; add one of ${list(tier.models)}`,
    );
  }
  if (!name.includes("/")) return problem(`${shown} is not a selector; write pool, @TIER or provider/model`);
  const matching = slots.filter((slot) => matchesModel(name, slot.model));
  const known = slots.length > 0 ? `, or use ${list(slots.map((slot) => slot.model))}` : "";
  const selector = name.includes("*") ? name : (matching[0]?.model ?? name);
  return found(selector, matching, `${shown} is not in the pool; add it there${known}`);
}

function problem(message: string): { kind: "problem"; message: string } {
  return { kind: "problem", message };
}

function list(names: readonly string[]): string {
  return names.slice(0, 8).join(", ") + (names.length > 8 ? ", …" : "");
}
