import type { McpServers } from "./turn.ts";

/** The servers in the form that most MCP clients read, each with `more` added. */
export function mcpJson(servers: McpServers, more: object = {}): string {
  const entries = Object.entries(servers).map(([name, server]) => {
    if ("url" in server) return [name, { type: "http", url: server.url, ...more }];
    const [command, ...args] = server.command;
    return [name, { type: "stdio", command, args, ...more }];
  });
  return JSON.stringify({ mcpServers: Object.fromEntries(entries) });
}

/** What the sandbox must let an agent start and reach, so that it can use the servers. */
export function mcpNeeds(servers: McpServers): { commands: string[][]; hosts: string[] } {
  const all = Object.values(servers);
  return {
    commands: all.flatMap((server) => ("command" in server ? [server.command] : [])),
    hosts: all.flatMap((server) => ("url" in server ? hostAndPort(new URL(server.url)) : [])),
  };
}

function hostAndPort({ protocol, hostname, port }: URL): string {
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}
