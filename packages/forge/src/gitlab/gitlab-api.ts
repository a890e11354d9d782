import { ForgeError } from "../core/forge-error.ts";
import { Api, type Transport } from "../hosted/api.ts";
import { timedFetch } from "../hosted/timed-fetch.ts";
import type { ProjectAddress } from "./project-address.ts";
import { disarm } from "./quick-actions.ts";

type Settings = { token: string | undefined; timeoutMs: number | undefined; now(): number };

/** The fields in which GitLab looks for quick actions. */
const TEXT_FIELDS = ["body", "description"];

/** The API of one project. Every write passes through here, so none can carry a quick action. */
export function gitlabApi({ root, path }: ProjectAddress, { token, timeoutMs, now }: Settings): Api {
  const send = timedFetch(timeoutMs);
  const asText = (key: string, value: unknown) =>
    TEXT_FIELDS.includes(key) && typeof value === "string" ? disarm(value) : value;

  const transport: Transport = async ({ method, url, headers, body }) => {
    const reply = await send(url, {
      method,
      // Unlike PRIVATE-TOKEN, this header does not follow a redirect to another host.
      headers: {
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
      body: body && JSON.stringify(body, asText),
    });
    const text = await reply.text();
    const wantsText = reply.ok && headers.accept !== undefined;
    const isJson = text !== "" && !wantsText && reply.headers.get("content-type")?.includes("json");
    const data = isJson ? parse(text, url) : text;
    return {
      status: reply.status,
      headers: Object.fromEntries(reply.headers),
      data: isJson && !reply.ok ? { message: messageOf(data) } : data,
    };
  };

  return new Api({
    transport,
    root,
    repository: `/projects/${encodeURIComponent(path)}`,
    pageSize: { parameter: "per_page", value: async () => 100 },
    now,
  });
}

function parse(text: string, url: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ForgeError("unavailable", `${new URL(url).host} sent a reply that is not whole JSON`);
  }
}

/** GitLab's message may be a text, a list, or lists by field. OAuth's errors have other names. */
function messageOf(data: unknown): string {
  const { message, error, error_description: description } = Object(data);
  const said = message ?? description ?? error ?? "";
  return typeof said === "string" ? said : JSON.stringify(said);
}
