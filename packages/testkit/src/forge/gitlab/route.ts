import type { Person } from "../test-forge.ts";
import { found, type Item, type Project } from "./state.ts";

/** A request below a project. `parts` are what the route's `*` matched, decoded. */
export type Call = {
  project: Project;
  by: Person;
  parts: string[];
  query: URLSearchParams;
  // biome-ignore lint/suspicious/noExplicitAny: each route knows its own fields
  json: any;
};

/** By method and path, such as `GET /issues/*`. A text is sent as it is, and anything else as JSON. */
export type Routes = Record<string, (call: Call) => unknown>;

export function answer(routes: Routes, request: string, call: Omit<Call, "parts">): unknown {
  for (const [route, serve] of Object.entries(routes)) {
    const match = new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`).exec(request);
    if (match) return serve({ ...call, parts: match.slice(1).map(decodeURIComponent) });
  }
  return found(undefined);
}

/** The issue or merge request that the route's first part names. */
export function itemOf({ project, parts }: Call, kind?: Item["kind"]): Item {
  return found(
    project.items.find((item) => item.fields.iid === Number(parts[0]) && item.kind === (kind ?? item.kind)),
  );
}
