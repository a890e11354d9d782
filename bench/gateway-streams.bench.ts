// Waves of 1,000 streams, all open at once, through the real `pool serve`; then the memory that is left.
import { startProvider } from "@nightloom/testkit";
import { Pool } from "undici";
import { startGateway, TOKEN } from "./gateway/servers.ts";
import { figure, target } from "./report.ts";

const STREAMS = 1000;
const WAVES = 12;
/** One reading varies by a few MB with what is compiled and cached, so runs of this many are averaged. */
const RUN = 4;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

let waiting: (() => void)[] = [];
await using provider = await startProvider({
  record: false,
  // No stream starts until all have reached the provider.
  async reply() {
    await new Promise<void>((start) => {
      if (waiting.push(start) < STREAMS) return;
      for (const each of waiting) each();
      waiting = [];
    });
    return { text: "A line of the answer. ".repeat(20), eventDelayMs: 20 };
  },
});

async function wave(origin: string, serial: number): Promise<number> {
  const pool = new Pool(origin);
  const stream = async (_: unknown, at: number) => {
    const messages = [{ role: "user", content: `Question ${serial}.${at}` }];
    const reply = await pool.request({
      path: "/v1/chat/completions",
      method: "POST",
      headers: { authorization: `Bearer ${TOKEN}` },
      body: JSON.stringify({ model: "pool", stream: true, messages }),
    });
    return (await reply.body.text()).endsWith("data: [DONE]\n\n");
  };
  const whole = await Promise.all(Array.from({ length: STREAMS }, stream));
  await pool.close();
  return whole.filter(Boolean).length;
}

for (const [mode, flags] of [
  ["Live", []],
  ["Held", ["--hold"]],
] as const) {
  using gateway = await startGateway(provider.url, ...flags);
  const heaps: number[] = [];
  let fewest = STREAMS;
  for (let serial = 0; serial < WAVES; serial++) {
    fewest = Math.min(fewest, await wave(gateway.origin, serial));
    heaps.push((await gateway.usage(true)).heap);
  }
  target(`${mode}, whole streams in the worst wave`, fewest, { atLeast: STREAMS });
  figure(`${mode}, peak resident memory in MB`, megabytes((await gateway.usage()).peak));
  figure(`${mode}, live heap after each wave in MB`, heaps.map(megabytes).join(", "));
  const growth = sum(heaps.slice(-RUN)) / sum(heaps.slice(0, RUN));
  target(`${mode}, heap after the last ${RUN} waves over the first ${RUN}`, growth, { atMost: 1.1 });
}
