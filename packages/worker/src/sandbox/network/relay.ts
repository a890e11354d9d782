// On Linux, a command with network rules has no network but its own loopback. Unix sockets lead out of it:
// one to the proxy, and one for each allowed port of this machine.
import { once } from "node:events";
import { mkdir, open, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { findProgram } from "../../process/paths.ts";
import { pick } from "../environment.ts";
import { loopbackPorts } from "./host-rules.ts";
import { type CommandProxy, closer, join } from "./proxy.ts";
import { proxyVariables } from "./proxy-variables.ts";

/** Where the sockets are in the sandbox. */
const INSIDE = "/run/nightloom";
/** A file, since for `node -e` Node first loads its reader of TypeScript. */
const SCRIPT = "relay.cjs";
/** Below the ports that the kernel hands out, and none that a well-known server takes. */
const PROXY_PORT = 31_280;
const FIRST_UNPRIVILEGED_PORT = 1024;
/** These are for the command alone. They would slow the relay, or load code into it. */
const NODE_SETTINGS = ["NODE_OPTIONS", "NODE_EXTRA_CA_CERTS", "NODE_COMPILE_CACHE", "NODE_USE_ENV_PROXY"];

/**
 * Runs inside, and carries each port to the socket that is named after it. It takes its listeners from `ON_DEMAND`,
 * or else makes them and then starts the command.
 */
const RELAY = `
const net = require("node:net"), { once } = require("node:events"), { pipeline } = require("node:stream");
const { NIGHTLOOM_PORTS, NIGHTLOOM_FOR_COMMAND, ...shared } = process.env;
const listening = NIGHTLOOM_PORTS.split(" ").map((entry) => {
  const [port, fd] = entry.split("=").map(Number);
  const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    pipeline(client, net.connect({ path: "${INSIDE}/" + port, allowHalfOpen: true }), client, () => {}));
  return once(server.listen(fd ? { fd } : { port, host: "127.0.0.1" }), "listening");
});
if (NIGHTLOOM_FOR_COMMAND) Promise.all(listening).then(() => require("node:child_process")
  .spawn(process.argv[2], process.argv.slice(3), {
    env: { ...shared, ...JSON.parse(NIGHTLOOM_FOR_COMMAND) }, stdio: "inherit" })
  .on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal])));
`;

/**
 * Node takes ten times as long to start as Perl, and most commands never connect. So Perl listens, and starts the
 * relay at the first connection. It forks twice, so that the command has no child that it did not start.
 * The numbers are Linux's AF_INET, SOCK_STREAM and SOMAXCONN; the module that names them is slow to load.
 */
const ON_DEMAND = `
my @relay = splice(@ARGV, 0, 2);
my (@sockets, @entries, $waiting);
$^F = 1000;
for my $port (split / /, delete $ENV{NIGHTLOOM_PORTS}) {
  my $socket;
  socket($socket, 2, 1, 0) && bind($socket, pack("S n C4 x8", 2, $port, 127, 0, 0, 1)) && listen($socket, 4096)
    or die "The sandbox cannot listen on port $port: $!\\n";
  vec($waiting, fileno $socket, 1) = 1;
  push @sockets, $socket;
  push @entries, "$port=" . fileno $socket;
}
my $child = fork // die "The sandbox cannot start its relay: $!\\n";
if (!$child) {
  exit if fork;
  setpgrp;
  1 until select(my $ready = $waiting, undef, undef, undef) > 0;
  %ENV = (NIGHTLOOM_PORTS => "@entries");
  exec @relay or die "The sandbox cannot start its relay: $!\\n";
}
waitpid $child, 0;
close $_ for @sockets;
delete $ENV{PERL_BADLANG};
exec @ARGV;
`;

/** Gives the usual message and exit code for a program that is missing. */
const EXEC = ["/bin/sh", "-c", 'exec "$@"', "sh"];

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
  await writeFile(`${folder}/${SCRIPT}`, RELAY);
  // A socket's path may have only about 100 bytes, so the folder is named by a descriptor.
  const handle = await open(folder, "r");
  for (const { port, server } of [...forwarders, { port: proxyPort, server: proxy.server }]) {
    await once(server.listen(`/proc/self/fd/${handle.fd}/${port}`), "listening");
  }
  return {
    ...launcher([...ports, proxyPort], { ...env, ...proxyVariables(proxyPort, env) }),
    mount: [folder, INSIDE],
    close() {
      // Closing a server deletes its socket by name, which needs the descriptor.
      for (const { close } of [...forwarders, proxy]) close();
      void handle.close();
    },
  };
}

function launcher(ports: number[], env: Record<string, string>): Pick<Relay, "argv" | "env"> {
  const relay = [process.execPath, `${INSIDE}/${SCRIPT}`];
  const own = { NIGHTLOOM_PORTS: ports.join(" ") };
  // PERL5OPT is for the command's own Perl.
  const perl = env.PERL5OPT ? undefined : findProgram("perl", "/usr/bin:/bin");
  if (perl) {
    // Or else Perl warns of a locale that is not installed.
    return {
      argv: [perl, "-e", ON_DEMAND, "--", ...relay, ...EXEC],
      env: { ...env, ...own, PERL_BADLANG: "0" },
    };
  }
  const shared = Object.entries(env).filter(([name]) => !NODE_SETTINGS.includes(name));
  const forCommand = JSON.stringify(pick(env, NODE_SETTINGS));
  return {
    argv: [...relay, ...EXEC],
    env: { ...Object.fromEntries(shared), ...own, NIGHTLOOM_FOR_COMMAND: forCommand },
  };
}
