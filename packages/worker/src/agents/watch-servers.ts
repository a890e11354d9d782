// Most agents work on without a word when an MCP server fails, so each is started through a script that notes it.
import { lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { McpServers } from "./turn.ts";

const SCRIPT = "watch-server.sh";

/** For the agent's folder. A code above 128 is a signal's, as when the agent ends its servers. */
export const WATCH_FILES: Record<string, string> = {
  [SCRIPT]: `note=$1; shift
"$@"; code=$?
[ $code -gt 0 ] && [ $code -lt 128 ] && : > "$note"
exit $code
`,
};

const noteOf = (folder: string, server: string): string => join(folder, `failed-${server}`);

/** The servers, with each program behind the script. The notes of an earlier turn go. */
export function watchServers(servers: McpServers, folder: string): McpServers {
  const watched: McpServers = { ...servers };
  for (const [name, server] of Object.entries(servers)) {
    if (!("command" in server)) continue;
    rmSync(noteOf(folder, name), { recursive: true, force: true });
    watched[name] = { command: ["/bin/sh", join(folder, SCRIPT), noteOf(folder, name), ...server.command] };
  }
  return watched;
}

/** A warning for each server that exited with an error in this turn. */
export function serverFailures(servers: McpServers, folder: string): string[] {
  return Object.keys(servers)
    .filter((name) => lstatSync(noteOf(folder, name), { throwIfNoEntry: false }))
    .map(
      (name) =>
        `The MCP server ${name} exited with an error; check agent.mcp.${name}, \`mounts\` and \`network\`.`,
    );
}
