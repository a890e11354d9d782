import { randomUUID } from "node:crypto";
import {
  asCount,
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  type JsonObject,
  omit,
  sameJson,
  textOf,
} from "./json.ts";

/** The calls of one reply: their ids as the vendor gave them, and the call that each of its indexes stands for. */
type Calls = { ids: string[]; byIndex: Map<number, number> };

/** What one reply has shown so far. */
type Seen = {
  calls: Calls;
  hasBegun: boolean;
  /** Whether any chunk had the field `finish_reason`, be it null. */
  namesFinish: boolean;
  hasUsage: boolean;
};

/**
 * Makes a function that puts one chat completion, or its chunks in turn, in the shape that clients expect.
 * What has that shape already comes back as the same object.
 */
export function mendChatReply(): (data: JsonObject) => JsonObject {
  const calls: Calls = { ids: [], byIndex: new Map() };
  const seen: Seen = { calls, hasBegun: false, namesFinish: false, hasUsage: false };
  let id: string | undefined;
  return (given) => {
    const data = mendUsage(mendChoice(given, seen), seen);
    if (data.id !== "") return data;
    // OpenAI's client passes over all but the choices of a chunk whose id is blank.
    id ??= `chatcmpl-${randomUUID()}`;
    return { ...data, id };
  };
}

function mendChoice(data: JsonObject, seen: Seen): JsonObject {
  const [choice, another] = asObjects(data.choices);
  const usualFinish = () => (seen.calls.ids.length > 0 ? "tool_calls" : "stop");
  if (!choice) {
    // A server that knows no finish reasons shows the end of its reply by counting it.
    const isEnd = seen.hasBegun && !seen.namesFinish && isObject(data.usage);
    return isEnd ? { ...data, choices: [{ index: 0, delta: {}, finish_reason: usualFinish() }] } : data;
  }
  seen.namesFinish ||= "finish_reason" in choice;
  if (another || choice.index) return data;

  const isStreamed = Boolean(choice.delta);
  const field = isStreamed ? "delta" : "message";
  const given = asObject(choice[field]);
  const message = mendCalls(mendContent(withoutBlanks(given)), isStreamed, seen.calls);
  const lacksRole = isStreamed && !seen.hasBegun && !message.role;
  seen.hasBegun = true;
  const isUsual = choice.finish_reason === "stop" || (!isStreamed && !choice.finish_reason);
  const finish_reason = isUsual ? usualFinish() : choice.finish_reason;
  if (!lacksRole && finish_reason === choice.finish_reason && sameJson(message, given)) return data;
  const mended = lacksRole ? { ...message, role: "assistant" } : message;
  return { ...data, choices: [{ ...choice, [field]: mended, finish_reason }] };
}

/** Clients keep the last `usage` that they see, and take `completion_tokens` for all that was billed. */
function mendUsage(data: JsonObject, seen: Seen): JsonObject {
  const usage = data.usage ?? asObject(data.x_groq).usage;
  if (!isObject(usage)) return seen.hasUsage ? omit(data, ["usage"]) : data;
  seen.hasUsage = true;
  const output = asCount(usage.total_tokens) - asCount(usage.prompt_tokens);
  const isShort = asCount(usage.prompt_tokens) > 0 && output > asCount(usage.completion_tokens);
  if (!isShort) return data.usage ? data : { ...data, usage };
  const reasoning_tokens = output - asCount(usage.completion_tokens);
  const completion_tokens_details = { reasoning_tokens, ...asObject(usage.completion_tokens_details) };
  return { ...data, usage: { ...usage, completion_tokens: output, completion_tokens_details } };
}

/** Some servers write every field that they know, also a call with no name and a sound with no data. */
function withoutBlanks(message: JsonObject): JsonObject {
  const isBlank = (value: unknown) => isObject(value) && !Object.values(value).some(Boolean);
  return omit(
    message,
    ["function_call", "audio"].filter((field) => isBlank(message[field])),
  );
}

/** Mistral's reasoning models answer with a list of parts, which clients print as "[object Object]". */
function mendContent(message: JsonObject): JsonObject {
  if (!Array.isArray(message.content)) return message;
  const thinking = asObjects(message.content).map((part) => textOf(part.thinking, ""));
  return {
    ...message,
    content: textOf(message.content, ""),
    reasoning_content: thinking.join("") || message.reasoning_content,
  };
}

/** Gemini gives parallel calls no index or all the same one, and at times no id. Mistral gives them no type. */
function mendCalls(message: JsonObject, streamed: boolean, calls: Calls): JsonObject {
  if (!Array.isArray(message.tool_calls)) return message;
  const mended = asObjects(message.tool_calls).map((call) => {
    const continued = streamed ? findContinued(call, calls) : undefined;
    if (continued !== undefined) return { ...call, index: continued };
    const index = calls.ids.push(asText(call.id)) - 1;
    if (typeof call.index === "number") calls.byIndex.set(call.index, index);
    const id = call.id || `call_${randomUUID().replaceAll("-", "")}`;
    const opened = { ...call, id, type: call.type || "function" };
    if (streamed) return { ...opened, index };
    const called = call.function;
    return isObject(called) ? { ...opened, function: { ...called, arguments: argumentsOf(called) } } : opened;
  });
  return { ...message, tool_calls: mended };
}

/** A call that takes nothing may come without arguments, and some servers give them as an object. */
function argumentsOf({ arguments: given }: JsonObject): string {
  return isObject(given) ? JSON.stringify(given) : asText(given) || "{}";
}

/** The call that a piece belongs to, unless the piece opens a new one. */
function findContinued(piece: JsonObject, { ids, byIndex }: Calls): number | undefined {
  const index = asNumber(piece.index);
  const latest = index === undefined ? ids.length - 1 : byIndex.get(index);
  if (latest === undefined || latest < 0) return undefined;
  if (!asObject(piece.function).name) return latest;
  const isSame = piece.id && ids[latest] ? piece.id === ids[latest] : index !== undefined;
  return isSame ? latest : undefined;
}
