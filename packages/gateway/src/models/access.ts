import { hash } from "node:crypto";
import type { Health, HealthRecord } from "@nightloom/pool-core";
import { type Provider, providerProblem } from "./providers.ts";

/** Stands for a provider's key and address in the store. It is too short to give the key away. */
export function accessOf({ name, baseUrl, key = "" }: Provider): string {
  return `${name}/${hash("sha256", `${baseUrl} ${key}`).slice(0, 6)}`;
}

/** Health without the pauses that another key or address earned, so that mending either takes effect at once. */
export function healthFor(
  providers: ReadonlyMap<string, Provider>,
  health: Health,
): Map<string, HealthRecord> {
  const holds = (pause?: { access?: string }): boolean => {
    if (!pause?.access) return pause !== undefined;
    const name = pause.access.slice(0, pause.access.lastIndexOf("/"));
    const provider = providers.get(name);
    return !provider || providerProblem(name, provider) !== undefined || accessOf(provider) === pause.access;
  };
  const current = new Map<string, HealthRecord>();
  for (const [key, { cooldown, bench }] of health) {
    const record = { ...(holds(cooldown) && { cooldown }), ...(holds(bench) && { bench }) };
    if (record.cooldown || record.bench) current.set(key, record);
  }
  return current;
}

/** A provider's words about a refused key, and what to do about it. */
export function withKeyAdvice(detail: string, { name, apiKeyEnv }: Provider): string {
  const advice = apiKeyEnv
    ? `check the key in ${apiKeyEnv}`
    : `no key was sent; name its variable in providers.${name}.apiKeyEnv`;
  return `${detail.slice(0, 200)} (${advice})`;
}
