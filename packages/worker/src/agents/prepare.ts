import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Layout } from "../copy/layout.ts";
import type { Mount } from "../sandbox/plan-mounts.ts";
import { ADAPTERS, type Located } from "./locate.ts";
import type { Turn } from "./turn.ts";

type Prepared = { argv: string[]; env: Record<string, string>; mounts: Mount[]; hosts: string[] };

/** Writes the agent's settings afresh, and says how to start it. */
export function prepare(
  turn: Turn,
  found: Extract<Located, { kind: "found" }>,
  layout: Layout,
  session: string | undefined,
): Prepared {
  const { agent, model } = turn;
  const { argv, login } = found;
  const gateway = { ...turn.gateway, url: turn.gateway.url.replace(/(\/v1)?\/?$/, "") };
  const run = { NIGHTLOOM_ISSUE: String(turn.issue), NIGHTLOOM_MODEL: model.selector };
  if ("command" in agent) {
    const env = { ...run, OPENAI_BASE_URL: `${gateway.url}/v1`, OPENAI_API_KEY: gateway.token };
    return { argv, env, mounts: [], hosts: [new URL(gateway.url).host] };
  }

  const adapter = ADAPTERS[agent.use];
  const folder = layout.agent;
  const start = adapter.start({
    gateway: login ? undefined : gateway,
    model,
    ownModel: agent.model,
    folder,
    workingCopy: layout.work,
    session,
  });
  mkdirSync(folder, { recursive: true });
  // The agent may have left a link under one of these names, which must not be written through.
  const vacate = (name: string): string => {
    rmSync(join(folder, name), { recursive: true, force: true });
    return join(folder, name);
  };
  for (const [name, text] of Object.entries(start.files ?? {}))
    writeFileSync(vacate(name), text, { flag: "wx" });

  const mounts: Mount[] = [{ path: folder, access: "write" }];
  if (login?.file && adapter.login) {
    // Linked and writable, not copied: a renewed token replaces the old one, which the user would lose.
    symlinkSync(login.file, vacate(adapter.login.file));
    mounts.push({ path: login.file, access: "write" });
  }
  const ownAddresses = (adapter.login?.settings ?? []).flatMap(
    (name) => URL.parse(login?.env[name] ?? "")?.host ?? [],
  );
  return {
    argv: [...argv, ...start.args],
    env: { ...run, ...login?.env, ...start.env },
    mounts,
    hosts: login ? [...(adapter.login?.hosts ?? []), ...ownAddresses] : [new URL(gateway.url).host],
  };
}
