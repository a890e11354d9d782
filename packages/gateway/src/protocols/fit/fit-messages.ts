import { asNumber, asObject, asObjects, type JsonObject, omit, partsOf } from "../json.ts";
import type { Target, ThinkingLevel } from "../types.ts";
import { addressTo } from "./address-to.ts";
import { fitCacheMarkers } from "./cache-markers.ts";
import { fitMessagesHistory, isThinking } from "./fit-messages-history.ts";
import { lowest, type Rules } from "./rules.ts";
import { askedLevel, BUDGETS, nearestLevel } from "./thinking-levels.ts";

type Thinking = { thinking: JsonObject | undefined; effort: unknown };

const SMALLEST_BUDGET = BUDGETS.minimal;

/** The limit to name where a client named none, since this API needs one. */
export const defaultLimit = ({ maxOutput = 8192 }: Target): number => Math.min(maxOutput, 32_000);

/** Makes an Anthropic messages request acceptable to its model. All that no rule touches is kept. */
export function fitMessages(request: JsonObject, target: Target, rules: Rules): JsonObject {
  const body = addressTo(request, target, rules);
  body.messages = fitMessagesHistory(asObjects(body.messages), rules);
  body.max_tokens = lowest(
    lowest(body.max_tokens) ?? defaultLimit(target),
    target.maxOutput,
    target.outputCap,
    rules.maxOutput,
  );

  const { thinking, effort } = chooseThinking(body, target, rules);
  const config = omit(
    { ...asObject(body.output_config), effort },
    effort && !rules.without?.includes("effort") ? [] : ["effort"],
  );
  body.thinking = thinking;
  body.output_config = Object.keys(config).length > 0 ? config : undefined;
  const thinks =
    thinking !== undefined && thinking.type !== "disabled" && !rules.without?.includes("thinking");
  if (!thinks) dropThinkingEdits(body);
  const sampling = thinks ? ["top_p", "top_k", ...(body.temperature === 1 ? [] : ["temperature"])] : [];
  return fitCacheMarkers(omit(body, [...sampling, ...(rules.without ?? [])]), rules);
}

function chooseThinking(body: JsonObject, target: Target, rules: Rules): Thinking {
  const asked: Thinking = {
    thinking: body.thinking ? asObject(body.thinking) : undefined,
    effort: asObject(body.output_config).effort,
  };
  if (target.reasoning === false || rules.thinking === "off")
    return { thinking: undefined, effort: undefined };
  const level = target.thinking ?? askedLevel(body);
  if (!level) return asked;
  if (rules.thinking === "adaptive") {
    return adaptive(level, asked, rules, target.thinking !== undefined);
  }
  if (level === "off") return { thinking: { type: "disabled" }, effort: undefined };

  const type = asked.thinking?.type;
  const own = !target.thinking && (type === "enabled" || !type || !rules.thinking);
  const wanted = own ? asked.thinking : { type: "enabled", budget_tokens: BUDGETS[level] };
  const effort = own && !rules.thinking ? asked.effort : undefined;
  return { thinking: wanted?.type === "enabled" ? withinLimits(wanted, body, own) : wanted, effort };
}

function adaptive(level: ThinkingLevel, asked: Thinking, rules: Rules, imposed: boolean): Thinking {
  if (level === "off") {
    return nearestLevel(level, rules) !== "off"
      ? { thinking: undefined, effort: "low" }
      : { thinking: { type: "disabled" }, effort: undefined };
  }
  const effort = level === "minimal" ? "low" : nearestLevel(level, rules);
  if (!imposed && asked.thinking?.type !== "enabled") return { ...asked, effort: asked.effort && effort };
  return { thinking: { type: "adaptive", display: asked.thinking?.display }, effort };
}

/** Thinking on a budget must fit under the limit, and cannot go with a forced tool or start in mid-turn. */
function withinLimits(thinking: JsonObject, body: JsonObject, own: boolean): JsonObject | undefined {
  const limit = asNumber(body.max_tokens) ?? 0;
  const wanted = asNumber(thinking.budget_tokens);
  const forced = ["any", "tool"].includes(String(asObject(body.tool_choice).type));
  if (forced || turnBeganWithoutThinking(asObjects(body.messages))) return undefined;
  if (wanted === undefined || (own && wanted < limit)) return thinking;
  // A quarter of the limit is left for the answer.
  const budget = Math.min(wanted, Math.floor(limit * 0.75));
  return budget < SMALLEST_BUDGET ? undefined : { ...thinking, budget_tokens: budget };
}

/** A turn runs from a user's own message through all of its tool calls. */
function turnBeganWithoutThinking(messages: JsonObject[]): boolean {
  const start = messages.findLastIndex(
    ({ role, content }) => role === "user" && !partsOf(content).some(({ type }) => type === "tool_result"),
  );
  const first = messages.slice(start + 1).find(({ role }) => role === "assistant");
  return first !== undefined && !isThinking(partsOf(first.content)[0] ?? {});
}

/** An edit that clears old thinking is rejected where there is no thinking. */
function dropThinkingEdits(body: JsonObject): void {
  const management = asObject(body.context_management);
  const all = asObjects(management.edits);
  const edits = all.filter(({ type }) => !String(type).startsWith("clear_thinking"));
  if (edits.length < all.length)
    body.context_management = edits.length > 0 ? { ...management, edits } : undefined;
}
