import { routeAt } from "../models/address.ts";
import { endpointOf, listingUrl } from "../models/endpoint.ts";
import type { Provider } from "../models/providers.ts";
import { accessHeaders } from "../protocols/access-headers.ts";
import { asObject, asObjects, asText, type JsonObject } from "../protocols/json.ts";
import { type CallLimits, type Failed, getJson, refused, withKey } from "./call-provider.ts";
import { type ListedModel, readListing } from "./read-listing.ts";

const MOST_PAGES = 200;

type Listing = { kind: "listed"; models: ListedModel[] } | Failed;

/** Lists a provider's chat models, through every page of its catalogue. It costs nothing. */
export function listModels(provider: Provider, limits: CallLimits): Promise<Listing> {
  return withKey<Listing>(provider, async (keyed) =>
    keyed.unlisted ? { kind: "listed", models: [] } : readPages(keyed, limits),
  );
}

async function readPages(provider: Provider, limits: CallLimits): Promise<Listing> {
  if (provider.keyCheckPath) {
    const url = routeAt(provider.baseUrl, provider.keyCheckPath);
    const check = await getJson(provider, { url, headers: accessHeaders(provider) }, limits);
    if (check.kind === "failed" && check.failure.kind === "auth") return check;
  }
  const entries = new Map<unknown, JsonObject>();
  let url: URL | undefined = listingUrl(provider);
  for (let pages = 0; url && pages < MOST_PAGES; pages++) {
    const reply = await getJson(provider, { url, headers: accessHeaders(provider) }, limits);
    if (reply.kind === "failed") return reply;
    const page = asObject(reply.value);
    const list = [reply.value, page.data, page.models].find(Array.isArray);
    // Ollama with no model pulled answers `data: null`.
    if (!list && page.data !== null) {
      return refused(provider, { status: 200, headers: {}, body: JSON.stringify(reply.value) });
    }
    const before = entries.size;
    for (const item of list ?? []) {
      const entry = typeof item === "string" ? { id: item } : asObject(item);
      entries.set(entry.id ?? entry.name, entry);
    }
    url = entries.size > before ? nextPage(url, page, provider) : undefined;
  }
  const models = [...entries.values()].flatMap((entry) => readListing(entry) ?? []);
  return { kind: "listed", models: models.filter(({ id }) => endpointOf(provider, id)) };
}

/** Whether the provider's status page reports an incident. A page that cannot be read reports none. */
export async function reportsIncident(provider: Provider, limits: CallLimits): Promise<boolean> {
  if (!provider.statusUrl) return false;
  const url = new URL(provider.statusUrl);
  // People name the page that they read, and Statuspage keeps the summary below it.
  if (url.pathname === "/") url.pathname = "/api/v2/status.json";
  const reply = await getJson(provider, { url }, limits);
  if (reply.kind === "failed") return false;
  const { status } = asObject(reply.value);
  const state = asText(asObject(status).indicator) || asText(status);
  return !["", "none", "ok", "up", "operational", "unknown"].includes(state.toLowerCase());
}

function nextPage(current: URL, page: JsonObject, { api }: Provider): URL | undefined {
  const last = page.has_more === true ? (page.last_id ?? asObjects(page.data).at(-1)?.id) : undefined;
  const cursors = {
    pageToken: page.nextPageToken,
    page_token: page.next_page_token,
    cursor: page.next_cursor,
    [api === "anthropic" ? "after_id" : "after"]: last,
  };
  const [name, cursor] = Object.entries(cursors).find(([, value]) => asText(value)) ?? [];
  if (!name) return undefined;
  const url = new URL(current);
  url.searchParams.set(name, asText(cursor));
  return url;
}
