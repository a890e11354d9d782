/**
 * Who trained a model, by a word in its name. The first match wins, so a model that is named for the one
 * it was distilled into or tuned from (`deepseek-r1-distill-llama`) goes to whoever trained it last.
 */
const FAMILIES: [family: string, words: string][] = [
  ["deepseek", "deepseek"],
  ["nvidia", "nemotron"],
  ["nous", "hermes"],
  ["anthropic", "claude"],
  ["google", "gemini|gemma|codegemma"],
  ["alibaba", "qwen|qwq|codeqwen"],
  ["meta", "llama|codellama|muse"],
  ["mistral", "mistral|mixtral|codestral|devstral|magistral|ministral|pixtral"],
  ["xai", "grok"],
  ["moonshot", "kimi|moonshot"],
  ["zhipu", "glm"],
  ["minimax", "minimax"],
  ["xiaomi", "mimo"],
  ["microsoft", "phi"],
  ["cohere", "command|cohere"],
  ["amazon", "nova"],
  ["ibm", "granite"],
  ["openai", "gpt|chatgpt|codex|o[134]"],
];

const PATTERNS = FAMILIES.map(
  ([family, words]) => [family, new RegExp(`(?<![a-z])(?:${words})(?![a-z])`)] as const,
);

/** Who trained `provider/model`. An unknown model goes to the publisher in its name, or to its provider. */
export function familyOf(model: string): string {
  const parts = model.toLowerCase().split("/");
  const name = parts.at(-1) ?? "";
  const publisher = parts.at(-2) ?? name;
  const known = (text: string) => PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
  return known(name) ?? known(publisher) ?? publisher;
}

/** A model's name without what hosts add to it, so that one model at two providers compares equal. */
export function bareName(model: string): string {
  const name = model.toLowerCase().split("/").at(-1) ?? "";
  return name
    .replace(/:(free|latest|nitro|floor)$/, "")
    .replace(/(-(\d{8}|\d{4}-\d\d-\d\d|latest|instruct|versatile|fp8))+$/, "")
    .replace(/[^a-z0-9]/g, "");
}
