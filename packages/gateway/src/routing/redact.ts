import type { Provider } from "../models/providers.ts";

/** Local servers are given keys such as "ollama" or "none", which are ordinary words in an answer. */
const SHORTEST_SECRET = 12;

type Secrets = Pick<Provider, "key" | "headerSecrets">;

/** An error's text without a provider's secrets, also where JSON or a URL has escaped one or an excerpt ends in one. */
export function redactError(text: string, { key, headerSecrets = [] }: Secrets): string {
  return [...(key ? [key] : []), ...headerSecrets].reduce(withoutSecret, text);
}

/** An answer's text without a provider's secrets. */
export function redactAnswer(text: string, { key = "", headerSecrets = [] }: Secrets): string {
  const secrets = [key, ...headerSecrets].filter((secret) => secret.length >= SHORTEST_SECRET);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}

function withoutSecret(text: string, secret: string): string {
  const spellings = new Set([secret, secret.replaceAll("/", "\\/"), encodeURIComponent(secret)]);
  const whole = [...spellings].reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text);
  const cutAt = whole.lastIndexOf(secret.slice(0, SHORTEST_SECRET));
  return cutAt >= 0 && secret.startsWith(whole.slice(cutAt)) ? `${whole.slice(0, cutAt)}[key]` : whole;
}
