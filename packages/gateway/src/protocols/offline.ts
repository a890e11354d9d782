// A provider that fetches an address for a client is a way out of that client's sandbox. So a request keeps
// only the fields, tools and files that are known to stay within the provider.
import { asObject, asText, isObject, type JsonObject, omit } from "./json.ts";
import type { ModelRequest, Protocol } from "./types.ts";

const COMMON = `model stream stream_options temperature top_p top_k tools tool_choice metadata service_tier
  cache_control thinking reasoning context_management`;
const OPENAI = `${COMMON} parallel_tool_calls store user safety_identifier top_logprobs prompt_cache_key
  prompt_cache_retention prompt_cache_options`;

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const FIELDS: Record<Protocol, Set<string>> = {
  chat: words(`${OPENAI} messages max_tokens max_completion_tokens n stop seed response_format functions
    function_call frequency_penalty presence_penalty repetition_penalty min_p logit_bias logprobs prediction
    reasoning_effort reasoning_format enable_thinking chat_template_kwargs verbosity usage provider`),
  messages: words(
    `${COMMON} messages system max_tokens stop_sequences output_config output_format inference_geo`,
  ),
  responses: words(`${OPENAI} input instructions max_output_tokens text include truncation client_metadata`),
};

/** The types of the tools that the client runs itself, and of those that only search its own list of tools. */
const OWN_TOOL =
  /^(|function|custom|namespace|local_shell|apply_patch|computer\w*|tool_search\w*|(bash|text_editor|memory)_\d+)$/;
/** The fields under which a part of a message names a file. */
const ADDRESS = /^(\w+_)?ur[il]$|^file_data$/;
/** The fields of a message or of one of its parts that may hold further parts or a file. */
const NESTED = ["content", "output", "source", "file", "input_audio"];

/** Models that search or read the web of their own accord. */
const BROWSES = /:online\b|-search-(preview|api)|deep-research|(^|\/)(sonar|compound)(-|$)/i;

/** Whether a model reaches the web whatever it is sent. */
export const browses = (model: string): boolean => BROWSES.test(model);

/** A request with which no provider reaches the network, and the names of what was left out of it. */
export function takeOffline(request: ModelRequest): { request: ModelRequest; leftOut: string[] } {
  const leftOut = new Set<string>();
  const unknown = Object.keys(request.body).filter((field) => !FIELDS[request.protocol].has(field));
  for (const field of unknown) leftOut.add(`the field ${JSON.stringify(field.slice(0, 60))}`);
  const body = { ...withOwnTools(omit(request.body, unknown), leftOut) };
  for (const field of ["messages", "input", "system", "instructions"]) {
    if (field in body) body[field] = withoutAddresses(body[field], leftOut);
  }
  if (leftOut.size === 0) return { request, leftOut: [] };

  if (body.tools !== request.body.tools && !isOnOffer(body.tool_choice, body.tools)) delete body.tool_choice;
  const messageBytes = body.messages === request.body.messages ? request.messageBytes : undefined;
  return { request: { ...request, body, messageBytes }, leftOut: [...leftOut] };
}

function withOwnTools(holder: JsonObject, leftOut: Set<string>): JsonObject {
  const { tools } = holder;
  if (tools === undefined || tools === null) return holder;
  const own = [tools].flat().flatMap((tool) => {
    if (isObject(tool) && isOwn(tool)) return withOwnTools(tool, leftOut);
    leftOut.add(`the hosted tool ${JSON.stringify(asText(asObject(tool).type).slice(0, 60))}`);
    return [];
  });
  return Array.isArray(tools) && isSame(own, tools) ? holder : { ...holder, tools: own };
}

function isOwn({ type, name, function: called, environment }: JsonObject): boolean {
  if (type === "shell") return asObject(environment).type === "local";
  // Google names its hosted tools by a field, and gives them no type.
  return type ? OWN_TOOL.test(asText(type) || "?") : Boolean(name ?? called);
}

function isOnOffer(choice: unknown, tools: unknown): boolean {
  const names = [tools].flat().map((tool) => asObject(asObject(tool).function ?? tool).name);
  const { type, name, function: called } = asObject(choice);
  const wanted = name ?? asObject(called).name;
  if (wanted !== undefined) return names.includes(wanted);
  return names.length > 0 && ["auto", "none", "any", "required"].includes(asText(type ?? choice));
}

/** Messages, or their parts, with a note in place of each file that is given by its address. */
function withoutAddresses(value: unknown, leftOut: Set<string>): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => withoutAddresses(item, leftOut));
    return isSame(items, value) ? value : items;
  }
  if (!isObject(value)) return value;
  if (namesAddress(value)) {
    leftOut.add("a file that was given by its address");
    const type = /^input_(image|file)$/.test(asText(value.type)) ? "input_text" : "text";
    return { type, text: "[A file was left out: the network is closed, so its address cannot be fetched.]" };
  }
  let result = withOwnTools(value, leftOut);
  for (const field of NESTED) {
    const inner = withoutAddresses(value[field], leftOut);
    if (inner !== value[field]) result = { ...result, [field]: inner };
  }
  return result;
}

function namesAddress(part: JsonObject): boolean {
  // What a hosted search found earlier is text by now.
  if (part.role || /^web_(search|fetch)_result$/.test(asText(part.type))) return false;
  const holders = [part, part.source, part.file].filter(isObject);
  const files = holders.flatMap((holder) =>
    Object.entries(holder).flatMap(([field, file]) =>
      ADDRESS.test(field) ? [asObject(file).url ?? file] : [],
    ),
  );
  // Bare base64 has neither a colon nor a dot, and every address has one.
  const isAddress = (file: unknown) => !/^data:/i.test(asText(file)) && /[:.]/.test(asText(file));
  return [...files, asObject(part.input_audio).data].some(isAddress);
}

const isSame = (a: unknown[], b: unknown[]): boolean =>
  a.length === b.length && a.every((x, at) => x === b[at]);
