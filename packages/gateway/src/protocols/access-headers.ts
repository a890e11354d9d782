import type { Target } from "./types.ts";

/** The headers of every request to a provider. The firewalls of some turn away a client that has no name. */
export function accessHeaders({
  api,
  key,
  headers: own,
}: Pick<Target, "api" | "key" | "headers">): Record<string, string> {
  const headers: Record<string, string> = { "user-agent": "nightloom" };
  if (api === "anthropic") headers["anthropic-version"] = "2023-06-01";
  if (key && api === "anthropic") headers["x-api-key"] = key;
  else if (key) headers.authorization = `Bearer ${key}`;
  return own ? { ...headers, ...own } : headers;
}
