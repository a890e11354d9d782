import { asObject, asObjects, parseObject, textOf } from "./json.ts";

/** One question with no history. `json` asks for a JSON object, which the prompt must describe. */
type Question = {
  model: string;
  system?: string | undefined;
  prompt: string;
  maxTokens?: number | undefined;
  json?: boolean | undefined;
};

/** The body of the `chat` request that asks a question. */
export function questionBody({ model, system, prompt, maxTokens, json }: Question): string {
  return JSON.stringify({
    model,
    messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
    max_tokens: maxTokens,
    response_format: json ? { type: "json_object" } : undefined,
  });
}

/** The text of a `chat` reply, and whether the token limit cut it short. */
export function readAnswer(body: string): { text: string; truncated: boolean } {
  const [choice] = asObjects(parseObject(body)?.choices);
  return { text: textOf(asObject(choice?.message).content), truncated: choice?.finish_reason === "length" };
}
