import { asNumber, asObject, type JsonObject } from "../json.ts";
import type { ThinkingLevel } from "../types.ts";
import type { Rules } from "./rules.ts";

/** The tokens that each level stands for, where a model takes a budget. */
export const BUDGETS: Record<ThinkingLevel, number> = {
  off: 0,
  minimal: 1024,
  low: 4096,
  medium: 8192,
  high: 16_384,
  xhigh: 32_768,
  max: 65_536,
};

const LEVELS = Object.keys(BUDGETS) as ThinkingLevel[];

/** The level that a request asks for, in any protocol. */
export function askedLevel(body: JsonObject): ThinkingLevel | undefined {
  const thinking = asObject(body.thinking);
  const effort =
    body.reasoning_effort ?? asObject(body.reasoning).effort ?? asObject(body.output_config).effort;
  if (effort === "none" || thinking.type === "disabled") return "off";
  const named = LEVELS.find((level) => level === effort);
  const budget = asNumber(thinking.budget_tokens);
  if (budget) return named ?? LEVELS.find((level) => BUDGETS[level] >= budget) ?? "max";
  return named ?? (thinking.type === "adaptive" ? "high" : undefined);
}

/** The level that a model accepts for one that is asked for: that one, the next above it, or else its highest. */
export function nearestLevel(level: ThinkingLevel, { levels, alwaysThinks }: Rules): ThinkingLevel {
  // Where nobody knows the levels of a model that always thinks, `low` is the lowest that it is sure to have.
  const known = levels?.length ? levels : LEVELS.filter((each) => !alwaysThinks || each !== "minimal");
  const mayBeOff = level === "off" && !alwaysThinks;
  const accepted = LEVELS.filter((each) => known.includes(each) && (each !== "off" || mayBeOff));
  return accepted.find((each) => BUDGETS[each] >= BUDGETS[level]) ?? accepted.at(-1) ?? level;
}

/** The levels that a rejection lists as those that the model accepts. */
export function levelsIn(list: string): ThinkingLevel[] {
  const words: string[] = list.toLowerCase().match(/[a-z]+/g) ?? [];
  const levels = LEVELS.filter((level) => words.includes(level === "off" ? "none" : level));
  // "none" alone may be a value of any field.
  return levels.some((level) => level !== "off") ? levels : [];
}

/** That level in OpenAI's word for it. */
export function effortOf(level: ThinkingLevel, rules: Rules): string {
  const nearest = nearestLevel(level, rules);
  return nearest === "off" ? "none" : nearest;
}
