import { Api, type Transport } from "../hosted/api.ts";
import { jsonTransport } from "../hosted/json-transport.ts";
import type { ProjectAddress } from "./project-address.ts";
import { disarm } from "./quick-actions.ts";

type Settings = { token: string | undefined; timeoutMs: number | undefined; now(): number };

/** The fields in which GitLab looks for quick actions. */
const TEXT_FIELDS = ["body", "description"];

/** The API of one project. Every write passes through here, so none can carry a quick action. */
export function gitlabApi({ root, path }: ProjectAddress, { token, timeoutMs, now }: Settings): Api {
  // Unlike PRIVATE-TOKEN, this header does not follow a redirect to another host.
  const authorization = token && `Bearer ${token}`;
  const send = jsonTransport({ authorization, timeoutMs, replacer: disarmField });

  const transport: Transport = async (request) => {
    const reply = await send(request);
    return reply.status < 300 ? reply : { ...reply, data: { message: errorTextOf(reply.data) } };
  };

  return new Api({
    transport,
    root,
    repository: `/projects/${encodeURIComponent(path)}`,
    pageSize: { parameter: "per_page", value: async () => 100 },
    now,
  });
}

function disarmField(key: string, value: unknown): unknown {
  return TEXT_FIELDS.includes(key) && typeof value === "string" ? disarm(value) : value;
}

/** GitLab's message may be a text, a list, or lists by field. OAuth's errors have other names. */
function errorTextOf(data: unknown): string {
  const { message, error, error_description: description } = Object(data);
  const said = message ?? description ?? error ?? "";
  return typeof said === "string" ? said : JSON.stringify(said);
}
