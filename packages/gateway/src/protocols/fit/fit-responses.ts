import { asObject, asObjects, type JsonObject, omit } from "../json.ts";
import type { Target } from "../types.ts";
import { addressTo } from "./address-to.ts";
import { renameCallIds } from "./call-ids.ts";
import { lowest, type Rules } from "./rules.ts";
import { isForeign, signatureOf } from "./signatures.ts";
import { askedLevel, effortOf } from "./thinking-levels.ts";

/** OpenAI rejects a lower limit. */
const SMALLEST_LIMIT = 16;
const ENCRYPTED_REASONING = "reasoning.encrypted_content";

/** Makes an OpenAI responses request acceptable to its model. All that no rule touches is kept. */
export function fitResponses(request: JsonObject, target: Target, rules: Rules): JsonObject {
  const body = addressTo(request, target, rules);
  // The next turn may go to another slot, and the user's code is not to be kept at the vendor.
  body.store = false;
  if (Array.isArray(body.input)) body.input = fitItems(asObjects(body.input), rules);
  const asked = lowest(body.max_output_tokens, target.outputCap);
  const limit = asked && lowest(asked, target.maxOutput, rules.maxOutput);
  body.max_output_tokens = limit && Math.max(limit, SMALLEST_LIMIT);

  if (target.reasoning === false) delete body.reasoning;
  else {
    const level = target.thinking ?? askedLevel(body);
    if (rules.levels?.length === 0) body.reasoning &&= omit(asObject(body.reasoning), ["effort"]);
    else if (level) body.reasoning = { ...asObject(body.reasoning), effort: effortOf(level, rules) };
    body.include = [...new Set([body.include ?? [], ENCRYPTED_REASONING].flat())];
  }
  return omit(body, rules.without ?? []);
}

/** An item's id makes the vendor look for a stored item, and reasoning is of use only with its ciphertext. */
function fitItems(items: JsonObject[], rules: Rules): JsonObject[] {
  const ids = renameCallIds(/^.{1,64}$/);
  return items.flatMap<JsonObject>((given) => {
    const { type, call_id } = given;
    const item = type === "item_reference" ? given : omit(given, ["id"]);
    if (type === "reasoning") return signatureOf(item) && !isForeign(item, rules) ? item : [];
    if (type === "function_call" || type === "custom_tool_call") {
      // Without the status that it was written with, newer models drop the reasoning that follows a call.
      return { status: "completed", ...item, call_id: ids.call(call_id) };
    }
    return call_id === undefined ? { type: "message", ...item } : { ...item, call_id: ids.result(call_id) };
  });
}
