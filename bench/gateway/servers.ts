import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { binPath, scratchFolder, scrubbedEnv, writeFiles } from "@nightloom/testkit";

export const TOKEN = "benchmark-token";

/** Loaded into each server, so that all report in the same way and none outlives the benchmark. */
const REPORTER = `data:text/javascript,
  process.on("disconnect", () => process.exit());
  process.on("message", (collect) => {
    if (collect) gc();
    const { user, system } = process.cpuUsage();
    const { heapUsed, external } = process.memoryUsage();
    process.send({ cpu: user + system, peak: process.resourceUsage().maxRSS * 1024, heap: heapUsed + external });
  });`;

/** Processor time in microseconds; the most resident memory so far and the live heap, in bytes. */
type Usage = { cpu: number; peak: number; heap: number };

export type Server = Disposable & { origin: string; usage(collect?: boolean): Promise<Usage> };

/** Runs a Node program in a scratch folder, and waits until it listens on the port that it is given. */
export async function startServer(
  args: (port: number) => string[],
  files: Record<string, string> = {},
): Promise<Server> {
  const port = await freePort();
  const cwd = writeFiles(scratchFolder(), files);
  const child = spawn(process.execPath, ["--expose-gc", "--import", REPORTER, ...args(port)], {
    cwd,
    env: scrubbedEnv(cwd, { NIGHTLOOM_GATEWAY_TOKEN: TOKEN, ACME_KEY: "sk-benchmark-0123456789" }),
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  while (!(await listens(port))) {
    if (child.exitCode !== null) throw new Error(`${args(port)[0]} exited with ${child.exitCode}`);
    await sleep(50);
  }
  return {
    origin: `http://127.0.0.1:${port}`,
    async usage(collect = false) {
      child.send(collect);
      return (await once(child, "message"))[0];
    },
    [Symbol.dispose]: () => void child.kill("SIGKILL"),
  };
}

/** The real `pool serve` on SQLite, with a price and a daily budget, so that every call is reserved and settled. */
export function startGateway(baseUrl: string, ...flags: string[]): Promise<Server> {
  const config = {
    stateDir: "state",
    providers: { acme: { baseUrl, apiKeyEnv: "ACME_KEY" } },
    models: { "acme/large": { price: { input: 3, output: 15 } } },
    limits: { dailySpend: 1e6 },
  };
  const files = { "nightloom.yaml": JSON.stringify(config), "pool.txt": "acme/large 1000\n" };
  return startServer((port) => [binPath("pool"), "serve", `--port=${port}`, ...flags], files);
}

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

function listens(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
