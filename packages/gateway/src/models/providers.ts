import { BUILT_IN_PROVIDERS, type BuiltInProvider } from "../built-in-providers.ts";
import type { Api } from "../protocols/types.ts";
import { tidyBaseUrl } from "./address.ts";

/** A provider's entry in the configuration. A built-in provider's may leave out any part. */
export type ProviderSettings = {
  baseUrl?: string | undefined;
  api?: Api | undefined;
  apiKeyEnv?: string | undefined;
  cutsPrompts?: boolean | undefined;
  statusUrl?: string | undefined;
};

/** A provider that is ready to be called, unless it has `apiKeyEnv` and no `key`. */
export type Provider = Omit<BuiltInProvider, "cutsPrompts"> & {
  name: string;
  key?: string;
  cutsPrompts?: boolean;
};

/**
 * The providers that may be contacted, by lower-case name, with their keys: the configured ones if
 * `configured` is given, and else all built-in ones.
 */
export function resolveProviders(
  configured: Readonly<Record<string, ProviderSettings>> | undefined,
  env: Readonly<Record<string, string | undefined>>,
): Map<string, Provider> {
  const entries = Object.entries<ProviderSettings>(configured ?? BUILT_IN_PROVIDERS);
  return new Map(
    entries.map(([name, settings]) => [name.toLowerCase(), resolve(name.toLowerCase(), settings, env)]),
  );
}

function resolve(
  name: string,
  settings: ProviderSettings,
  env: Readonly<Record<string, string | undefined>>,
): Provider {
  const builtIn = Object.hasOwn(BUILT_IN_PROVIDERS, name) ? BUILT_IN_PROVIDERS[name] : undefined;
  const given = settings.baseUrl ?? builtIn?.baseUrl;
  if (!given) {
    const known = Object.keys(BUILT_IN_PROVIDERS).join(", ");
    const message = `providers.${name} needs a baseUrl; only these are built in: ${known}`;
    throw Object.assign(new Error(message), { badInput: true });
  }
  const api = settings.api ?? builtIn?.api ?? "openai";
  const baseUrl = tidyBaseUrl(given, api);
  // A vendor's key follows its name to another address only when the user says so.
  const atHome = baseUrl === builtIn?.baseUrl;
  const apiKeyEnv = settings.apiKeyEnv ?? (atHome ? builtIn.apiKeyEnv : undefined);
  return {
    ...builtIn,
    name,
    baseUrl,
    api,
    apiKeyEnv,
    key: (apiKeyEnv && env[apiKeyEnv]?.trim()) || undefined,
    cutsPrompts: settings.cutsPrompts ?? builtIn?.cutsPrompts,
    statusUrl: settings.statusUrl ?? (atHome ? builtIn.statusUrl : undefined),
  };
}

/** Why the provider of this name cannot be called, if it cannot. */
export function providerProblem(name: string, provider: Provider | undefined): string | undefined {
  if (!provider) return `the provider "${name}" is not set up; add it under providers in nightloom.yaml`;
  if (provider.apiKeyEnv && !provider.key) return `${provider.apiKeyEnv} is not set`;
  if (/[^ -~]/.test(provider.key ?? "")) {
    return `${provider.apiKeyEnv} holds a line break or a character that no key has; copy the key again`;
  }
  return undefined;
}
