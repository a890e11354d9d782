// The gateway beside Portkey's and a bare pipe: one upstream, the same requests, measured in turns.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { peer } from "@nightloom/testkit";
import { Pool } from "undici";
import { type Server, startGateway, startServer, TOKEN } from "./gateway/servers.ts";
import { figure, target } from "./report.ts";

const CLIENTS = 16;
const ROUNDS = 5;
const TURN_MS = 1000;
/** Counted in requests, since that is what warms a compiler up. */
const WARM_UP = 8000;

const portkeyPackage = peer("portkey");
if (portkeyPackage.absent) throw new Error(`Nothing to compare with ${portkeyPackage.note}`);

const upstreamScript = fileURLToPath(import.meta.resolve("./gateway/upstream.ts"));
const pipeScript = fileURLToPath(import.meta.resolve("./gateway/pipe.ts"));
using upstream = await startServer((port) => [upstreamScript, `${port}`]);
using pipe = await startServer((port) => [pipeScript, `${port}`, upstream.origin]);
using gateway = await startGateway(`${upstream.origin}/v1`);
// Portkey cannot be told to listen on loopback alone, so it runs only for as long as this script.
using portkey = await startServer((port) => [
  join(portkeyPackage.path, "build/start-server.js"),
  `--port=${port}`,
  "--headless",
]);
const servers = { direct: upstream, pipe, gateway, portkey };
type Name = keyof typeof servers;
const NAMES = Object.keys(servers) as Name[];

const headers = {
  "content-type": "application/json",
  authorization: `Bearer ${TOKEN}`,
  "x-portkey-provider": "openai",
  "x-portkey-custom-host": `${upstream.origin}/v1`,
};

/** A conversation of about this size, in messages of code with the quotes and line ends that JSON escapes. */
function conversation(kilobytes: number): Buffer {
  const content = 'export const total = sum(cart.items, "price");\n'.repeat(20);
  const messages = Array.from({ length: kilobytes }, (_, at) => ({
    role: (kilobytes - at) % 2 ? "user" : "assistant",
    content,
  }));
  return Buffer.from(JSON.stringify({ model: "acme/large", messages }));
}

/** Keeps some clients asking for as long as `more` says so. Latency is the median, in milliseconds. */
async function drive(
  server: Server,
  body: Buffer,
  clients: number,
  more: (done: number, ms: number) => boolean,
) {
  const pool = new Pool(server.origin, { connections: clients });
  const latencies: number[] = [];
  const before = await server.usage();
  const start = performance.now();
  const client = async () => {
    while (more(latencies.length, performance.now() - start)) {
      const sent = performance.now();
      const reply = await pool.request({ path: "/v1/chat/completions", method: "POST", headers, body });
      const text = await reply.body.text();
      if (!text.includes("Done.")) throw new Error(`${server.origin} answered ${reply.statusCode}: ${text}`);
      latencies.push(performance.now() - sent);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  const rate = (latencies.length * 1000) / (performance.now() - start);
  const cpu = ((await server.usage()).cpu - before.cpu) / latencies.length;
  await pool.close();
  return { rate, cpu, latency: median(latencies) };
}

type Turn = Awaited<ReturnType<typeof drive>>;

/** Gives the median over the rounds of any figure. The servers take turns, so a busy moment hits them alike. */
async function compare(body: Buffer, clients: number): Promise<(name: Name, of: keyof Turn) => number> {
  const turns: (Turn & { name: Name })[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of NAMES) {
      turns.push({ name, ...(await drive(servers[name], body, clients, (_, ms) => ms < TURN_MS)) });
    }
  }
  return (name, of) => median(turns.filter((turn) => turn.name === name).map((turn) => turn[of]));
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

function row(title: string, value: (name: Name) => number, digits = 0): void {
  figure(title, NAMES.map((name) => `${name} ${value(name).toFixed(digits)}`).join(", "));
}

for (const name of NAMES) await drive(servers[name], conversation(1), CLIENTS, (done) => done < WARM_UP);

for (const [kilobytes, atLeast] of [
  [1, 3],
  [200, 2],
] as const) {
  for (const clients of [CLIENTS, 1]) {
    const title = `${kilobytes} KB, ${clients} at once`;
    const of = await compare(conversation(kilobytes), clients);
    const added = (name: Name) => of(name, "latency") - of("direct", "latency");
    row(`${title}, requests a second`, (name) => of(name, "rate"));
    row(`${title}, processor µs a request`, (name) => of(name, "cpu"));
    row(`${title}, added median latency in ms`, added, 2);
    if (clients > 1)
      target(`${title}, rate over Portkey's`, of("gateway", "rate") / of("portkey", "rate"), { atLeast });
    if (clients > 1 && kilobytes === 200) {
      target(`${title}, rate over the pipe's`, of("gateway", "rate") / of("pipe", "rate"), { atLeast: 0.35 });
    }
    target(`${title}, added latency over Portkey's`, added("gateway") / added("portkey"), { atMost: 0.5 });
  }
}

const [ours, theirs] = [(await gateway.usage()).peak, (await portkey.usage()).peak];
figure(
  "Peak resident memory in MB",
  `gateway ${Math.round(ours / 1e6)}, portkey ${Math.round(theirs / 1e6)}`,
);
target("Peak memory over Portkey's", ours / theirs, { atMost: 1 });
