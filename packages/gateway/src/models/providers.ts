import { BUILT_IN_PROVIDERS, type BuiltInProvider, cloudAt } from "../built-in-providers.ts";
import type { Api } from "../protocols/types.ts";
import { tidyBaseUrl } from "./address.ts";
import { readHeaders } from "./headers.ts";

/** A provider's entry in the configuration. A built-in provider's may leave out any part. */
export type ProviderSettings = {
  baseUrl?: string | undefined;
  api?: Api | undefined;
  apiKeyEnv?: string | undefined;
  /** A shell command that prints the key, for keys that expire. */
  apiKeyCommand?: string | undefined;
  /** Sent with every request. `${NAME}` in a value stands for that environment variable. */
  headers?: Readonly<Record<string, string>> | undefined;
  cutsPrompts?: boolean | undefined;
  statusUrl?: string | undefined;
};

/** A provider that is ready to be called, unless it has `apiKeyEnv` and no `key`. */
export type Provider = Omit<BuiltInProvider, "cutsPrompts"> & {
  name: string;
  key?: string;
  apiKeyCommand?: string;
  /** By lower-case name. */
  headers?: Record<string, string>;
  /** The parts of `headers` that must be kept as secret as a key. */
  headerSecrets?: string[];
  /** Why `headers` cannot be sent. */
  headerProblem?: string;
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
  const home = builtIn && isAtHome(baseUrl, builtIn) ? builtIn : undefined;
  const { apiKeyCommand } = settings;
  const apiKeyEnv = apiKeyCommand ? undefined : (settings.apiKeyEnv ?? home?.apiKeyEnv);
  return {
    ...cloudAt(baseUrl),
    ...builtIn,
    ...(settings.headers && readHeaders(settings.headers, env)),
    ...(settings.api && settings !== builtIn && { apiByModel: undefined }),
    apiKeyCommand,
    name,
    baseUrl,
    api,
    apiKeyEnv,
    key: (apiKeyEnv && env[apiKeyEnv]?.trim()) || undefined,
    cutsPrompts: settings.cutsPrompts ?? builtIn?.cutsPrompts,
    statusUrl: settings.statusUrl ?? home?.statusUrl,
  };
}

function isAtHome(baseUrl: string, builtIn: BuiltInProvider): boolean {
  return new URL(baseUrl).origin === new URL(builtIn.baseUrl).origin;
}

/** Why the provider of this name cannot be called, if it cannot. */
export function providerProblem(name: string, provider: Provider | undefined): string | undefined {
  if (!provider) return `the provider "${name}" is not set up; add it under providers in nightloom.yaml`;
  if (provider.apiKeyEnv && !provider.key) return `${provider.apiKeyEnv} is not set`;
  if (/[^ -~]/.test(provider.key ?? "")) {
    return `${provider.apiKeyEnv} holds a line break or a character that no key has; copy the key again`;
  }
  return provider.headerProblem;
}
