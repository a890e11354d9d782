import type { Api } from "../protocols/types.ts";
import { routeAt } from "./address.ts";
import { piModel } from "./pi-catalogue.ts";
import type { Provider } from "./providers.ts";

/** Where a provider with `apiByModel` has OpenAI's protocols. Its other routes lie beside this folder. */
const OPENAI_FOLDER = /\/openai\/v1$/;

/** Where and how a model is asked. */
export type Endpoint = { api: Api; baseUrl: string };

/** A model's endpoint at its provider; nothing if it speaks only a protocol that the gateway does not. */
export function endpointOf(provider: Provider, id: string): Endpoint | undefined {
  const { name, baseUrl } = provider;
  if (!provider.apiByModel) return { api: provider.api, baseUrl };
  const api = piModel(name, id)?.api ?? guessApi(id);
  if (api === "google") return undefined;
  return { api, baseUrl: api === "anthropic" ? baseUrl.replace(OPENAI_FOLDER, "/anthropic/v1") : baseUrl };
}

/** Why a model that has no endpoint cannot be called. */
export const NO_ENDPOINT = "its provider serves it only in Google's own protocol; use the provider google";

/** Where a provider lists its models. */
export function listingUrl({ baseUrl, apiByModel }: Provider): URL {
  return routeAt(apiByModel ? baseUrl.replace(OPENAI_FOLDER, "/v1") : baseUrl, "/models");
}

function guessApi(id: string): Api | "google" {
  if (/^claude/i.test(id)) return "anthropic";
  if (/^gemini/i.test(id)) return "google";
  return /^(gpt-\d|grok)/i.test(id) ? "responses" : "openai";
}
