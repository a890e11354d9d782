import type { Forge, ForgeEntry } from "./core/forge.ts";
import { parseRemote } from "./core/remote-address.ts";
import { gitea } from "./gitea/entry.ts";
import { github } from "./github/entry.ts";
import { gitlab } from "./gitlab/entry.ts";
import { local } from "./local/entry.ts";

/** Every kind of forge. The configuration, the flags and `init` all follow from this. */
export const FORGES = { local, github, gitea, gitlab } satisfies Record<string, ForgeEntry<never>>;

export type ForgeKind = keyof typeof FORGES;

/** The forges that run on a server. */
export type HostedKind = Exclude<ForgeKind, "local">;

type OptionsOf = { [Kind in ForgeKind]: Parameters<(typeof FORGES)[Kind]["open"]>[0] };

/** What `openForge` takes. */
export type ForgeOptions = { [Kind in ForgeKind]: { kind: Kind } & OptionsOf[Kind] }[ForgeKind];

export const FORGE_KINDS = Object.keys(FORGES) as [ForgeKind, ...ForgeKind[]];

export const HOSTED_KINDS: HostedKind[] = FORGE_KINDS.filter((kind) => kind !== "local");

/** Opens a repository on its forge. It loads only that forge's code, and contacts nothing yet. */
export function openForge<Kind extends ForgeKind>(options: { kind: Kind } & OptionsOf[Kind]): Promise<Forge> {
  const entries: { [Each in ForgeKind]: ForgeEntry<OptionsOf[Each]> } = FORGES;
  return entries[options.kind].open(options);
}

/** The forge that an address is certain to be on: its host is that of the maker's own service. */
export function recogniseForge(url: string): HostedKind | undefined {
  const host = parseRemote(url)?.hostname.toLowerCase() ?? "";
  return HOSTED_KINDS.find((kind) => FORGES[kind].hosts.includes(host));
}
