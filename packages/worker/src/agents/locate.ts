import { isAbsolute, join } from "node:path";
import type { Env } from "@nightloom/git";
import { findProgram, real } from "../process/paths.ts";
import { pick } from "../sandbox/environment.ts";
import { NODE_FLAGS } from "./node-flags.ts";
import { adapterNamed } from "./registry.ts";
import type { Agent } from "./turn.ts";

/** The user's own login: a file, or tokens by their variables. */
type Login = { file: string | undefined; tokens: Record<string, string>; url: string | undefined };

export type Located =
  | { kind: "found"; argv: string[]; login?: Login; bundled?: true }
  | { kind: "missing"; problem: string; remedy: string };

/** Finds an agent's program, and its login if it is to use the user's own. Its MCP servers must be there too. */
export function locate(agent: Agent, host: Env, path: string | undefined): Located {
  const missingServer = Object.entries(agent.mcp ?? {})
    .flatMap(([name, server]) =>
      "command" in server ? locateCommand(`agent.mcp.${name}.command`, server.command, path) : [],
    )
    .find(({ kind }) => kind === "missing");
  if (missingServer) return missingServer;
  if ("command" in agent) return locateCommand("agent.command", agent.command, path);
  if ("acp" in agent) return locateCommand("agent.acp", agent.acp, path);
  const { install, login, bundled } = adapterNamed(agent.use);
  if (bundled && !agent.path)
    return { kind: "found", argv: [process.execPath, ...NODE_FLAGS, bundled()], bundled: true };
  const program = findProgram(agent.path ?? agent.use, path);
  if (!program) {
    const problem = agent.path ? `agent.path: ${agent.path} is not a program` : `${agent.use} is not on PATH`;
    return { kind: "missing", problem, remedy: `${install}, or set agent.path` };
  }
  if (agent.login !== "own" || !login) return { kind: "found", argv: [program] };

  const tokens = pick(host, login.tokens);
  const hasToken = Object.keys(tokens).length > 0;
  const expected = join(host[login.variable] ?? join(host.HOME ?? "/", login.folder), login.file);
  const file = hasToken ? undefined : real(expected);
  if (!file && !hasToken) {
    return { kind: "missing", problem: `${agent.use} has no login in ${expected}`, remedy: login.remedy };
  }
  return { kind: "found", argv: [program], login: { file, tokens, url: host[login.address] || undefined } };
}

function locateCommand(key: string, argv: string[], path: string | undefined): Located {
  const [name = ""] = argv;
  const isInWorkingCopy = name.includes("/") && !isAbsolute(name);
  if (isInWorkingCopy || findProgram(name, path)) return { kind: "found", argv };
  return {
    kind: "missing",
    problem: `${key}: "${name}" is ${isAbsolute(name) ? "not an executable file" : "not on PATH"}`,
    remedy: 'name an executable program first, or write a shell command as [sh, -c, "…"]',
  };
}
