// `pool refresh`, start-up included, against the same probes sent one after another.
import { rmSync } from "node:fs";
import { probeModel } from "@nightloom/gateway";
import { runBin, scratchFolder, startProvider, writeFiles } from "@nightloom/testkit";
import { figure, target } from "./report.ts";

const models = Array.from({ length: 12 }, (_, n) => `model-${n}`);
const reply = () => ({ toolCalls: [{ name: "read_file", input: { path: "README.md" } }], delayMs: 500 });
const servers = await Promise.all(Array.from({ length: 4 }, () => startProvider({ models, reply })));

async function seconds(work: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const inTurn = await seconds(async () => {
  for (const { url } of servers) {
    for (const model of models) {
      const probe = await probeModel(
        { name: "p", api: "openai", baseUrl: url },
        { model },
        { timeoutMs: 20_000 },
      );
      if (probe.kind !== "answered") throw new Error(probe.detail);
    }
  }
});

const scans: number[] = [];
for (let round = 0; round < 3; round++) {
  const providers = Object.fromEntries(servers.map(({ url }, n) => [`p${n}`, { baseUrl: url }]));
  const cwd = writeFiles(scratchFolder(), { "nightloom.yaml": JSON.stringify({ providers }) });
  scans.push(
    await seconds(async () => {
      const { stdout, stderr } = await runBin("pool", ["refresh", "--json"], { cwd, env: { HOME: cwd } });
      if (!stdout || JSON.parse(stdout).models.length !== 48)
        throw new Error(`the scan is not whole: ${stderr}`);
    }),
  );
  rmSync(cwd, { recursive: true });
}
await Promise.all(servers.map((server) => server.close()));

const scan = scans.sort((a, b) => a - b)[1] ?? Number.NaN;
figure("48 probes in turn", `${inTurn.toFixed(2)} s`);
figure("pool refresh, median of 3 first runs", `${scan.toFixed(2)} s`);
target("times faster", inTurn / scan, { atLeast: 8 });
