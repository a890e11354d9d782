import type { JsonObject } from "./json.ts";

const CHARACTERS_PER_TOKEN = 4;
/** Vendors scale a picture down to about this, however many bytes it has. */
const TOKENS_PER_IMAGE = 1600;
const SAMPLES = 64;

/** Tokens in that many characters of English or code. */
export const tokensIn = (characters: number): number => Math.ceil(characters / CHARACTERS_PER_TOKEN);

/** Estimates a request's prompt, in any protocol, without reading all of its text. */
export function estimatePromptTokens(body: JsonObject): number {
  const conversation = [body.system, body.instructions, body.messages, body.input];
  const schemas = [body.tools, body.functions, body.response_format, body.text, body.output_config];
  return tokensIn(weigh([conversation, schemas, body.prediction]));
}

function weigh(value: unknown): number {
  if (typeof value === "string") return weighText(value);
  if (typeof value !== "object" || value === null) return 0;
  let characters = 0;
  if (Array.isArray(value)) {
    for (const item of value) characters += weigh(item);
    return characters;
  }
  const object = value as JsonObject;
  if (object.type === "image" || object.type === "image_url" || object.type === "input_image") {
    return TOKENS_PER_IMAGE * CHARACTERS_PER_TOKEN;
  }
  for (const key in object) characters += key.length + weigh(object[key]);
  return characters;
}

/** Chinese, Japanese and Korean take about a token a character, other alphabets one for two. */
function weighText(text: string): number {
  const step = Math.ceil(text.length / SAMPLES);
  let extra = 0;
  for (let at = 0; at < text.length; at += step) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) extra += code < 0x2e80 ? 1 : CHARACTERS_PER_TOKEN - 1;
  }
  return text.length + extra * step;
}
