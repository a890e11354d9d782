// On Linux, a command with network rules has no network but its own loopback. Unix sockets lead out of it:
// one to the proxy, and one for each allowed port of this machine.
import { once } from "node:events";
import { mkdir, open } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { pick } from "../environment.ts";
import { loopbackPorts } from "./host-rules.ts";
import { type CommandProxy, closer, join } from "./proxy.ts";
import { proxyVariables } from "./proxy-variables.ts";

/** Where the sockets are in the sandbox. */
const INSIDE = "/run/nightloom";
/** Below the ports that the kernel hands out, and none that a well-known server takes. */
const PROXY_PORT = 31_280;
const FIRST_UNPRIVILEGED_PORT = 1024;
/** These are for the command alone. They would slow the relay, or load code into it. */
const NODE_SETTINGS = ["NODE_OPTIONS", "NODE_EXTRA_CA_CERTS", "NODE_COMPILE_CACHE"];

/** Runs inside: listens on the port that each socket is named after, then starts the command. */
const RELAY = `
const net = require("node:net"), { once } = require("node:events"), { pipeline } = require("node:stream");
const { NIGHTLOOM_FOR_COMMAND, ...shared } = process.env;
const listening = require("node:fs").readdirSync("${INSIDE}").map((port) => {
  const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    pipeline(client, net.connect({ path: "${INSIDE}/" + port, allowHalfOpen: true }), client, () => {}));
  return once(server.listen(Number(port), "127.0.0.1"), "listening");
});
const env = { ...shared, ...JSON.parse(NIGHTLOOM_FOR_COMMAND) };
Promise.all(listening).then(() => require("node:child_process")
  .spawn("/bin/sh", ["-c", 'exec "$@"', "sh", ...process.argv.slice(1)], { env, stdio: "inherit" })
  .on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal])));
`;

type Relay = {
  /** Goes in front of the command. */
  argv: string[];
  /** Replaces the command's. */
  env: Record<string, string>;
  /** The folder of sockets, and where the sandbox must show it. */
  mount: [string, string];
  close(): void;
};

export async function openRelay(
  folder: string,
  rules: string[],
  proxy: CommandProxy,
  env: Record<string, string>,
): Promise<Relay> {
  const ports = loopbackPorts(rules).filter((port) => port >= FIRST_UNPRIVILEGED_PORT);
  let proxyPort = PROXY_PORT;
  while (ports.includes(proxyPort)) proxyPort++;
  const forwarders = ports.map((port) => {
    const server = createServer({ allowHalfOpen: true }, (client) =>
      join(client, connect({ host: "localhost", port, allowHalfOpen: true, noDelay: true })),
    );
    return { port, server, close: closer(server) };
  });

  await mkdir(folder);
  // A socket's path may have only about 100 bytes, so the folder is named by a descriptor.
  const handle = await open(folder, "r");
  for (const { port, server } of [...forwarders, { port: proxyPort, server: proxy.server }]) {
    await once(server.listen(`/proc/self/fd/${handle.fd}/${port}`), "listening");
  }
  const forCommand = { ...pick(env, NODE_SETTINGS), ...proxyVariables(proxyPort, env) };
  const shared = Object.entries(env).filter(([name]) => !NODE_SETTINGS.includes(name));
  return {
    argv: [process.execPath, "--input-type=commonjs", "-e", RELAY, "--"],
    env: { ...Object.fromEntries(shared), NIGHTLOOM_FOR_COMMAND: JSON.stringify(forCommand) },
    mount: [folder, INSIDE],
    close() {
      // Closing a server deletes its socket by name, which needs the descriptor.
      for (const { close } of [...forwarders, proxy]) close();
      void handle.close();
    },
  };
}
