// A whole review against scripted delays: the real gateway over HTTP, the store, and the run's files.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { openInstallation } from "@nightloom/cli/installation";
import { reviewChange } from "@nightloom/review";
import {
  councilReply,
  councilStage,
  type ProviderRequest,
  type Reply,
  scratchFolder,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import { figure, target } from "./report.ts";

/** Milliseconds for each reply, and how many of its reviews are malformed before a good one. */
const SEATS = [
  { model: "one", review: 1500, judgement: 600, repairs: 0 },
  { model: "two", review: 700, judgement: 1000, repairs: 2 },
  { model: "three", review: 900, judgement: 800, repairs: 1 },
  { model: "four", review: 600, judgement: 900, repairs: 2 },
  { model: "five", review: 1200, judgement: 500, repairs: 0 },
];
const VERDICT = 700;
const ROUNDS = 3;

const reviewTimes = SEATS.map(({ review, repairs }) => review * (1 + repairs));
const judgementTimes = SEATS.map(({ judgement }) => judgement);
const criticalPath = Math.max(...reviewTimes) + Math.max(...judgementTimes) + VERDICT;
const inTurn = [...reviewTimes, ...judgementTimes].reduce((sum, ms) => sum + ms, VERDICT);

const lines = Array.from({ length: 100 }, (_, at) => `+export const value${at} = compute(${at});\n`).join("");
const diff = SEATS.map(({ model }) => `--- /dev/null\n+++ b/${model}.ts\n@@ -0,0 +1,100 @@\n${lines}`).join(
  "",
);
const tries = new Map<string, number>();

function reply({ model, prompt }: ProviderRequest): Reply {
  const seat = SEATS.find((each) => each.model === model);
  const text = councilReply(prompt, {
    findings: [{ file: `${model}.ts`, line: 7, title: "The value is never checked" }],
  });
  if (!seat) return { text, delayMs: VERDICT };
  if (councilStage(prompt) === "judgement") return { text, delayMs: seat.judgement };
  const tried = tries.get(model) ?? 0;
  tries.set(model, tried + 1);
  return { text: tried < seat.repairs ? "It looks fine." : text, delayMs: seat.review };
}

const provider = await startProvider({ reply });
const seats = SEATS.map(({ model }) => `acme/${model}`);
const folder = writeFiles(scratchFolder(), {
  "pool.txt": [...seats, "acme/chair"].join("\n"),
  "nightloom.yaml": JSON.stringify({
    stateDir: "state",
    providers: { acme: { baseUrl: provider.url } },
    models: { "acme/*": { price: { input: 1, output: 5 } } },
    council: { seats, chair: "acme/chair" },
  }),
});
const { config, gateway, store, close } = await openInstallation({
  config: join(folder, "nightloom.yaml"),
  env: {},
});

const times: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  tries.clear();
  const started = performance.now();
  const result = await reviewChange({
    material: { diff },
    council: config.council,
    gateway,
    store,
    folder: join(folder, `run-${round}`),
  });
  times.push(performance.now() - started);
  const repaired = result.seats.filter(({ state }) => state === "repaired").length;
  if (result.verdict !== "fix" || repaired !== 3)
    throw new Error(`The review went another way: ${result.summary}`);
}
await close();
await provider.close();
rmSync(folder, { recursive: true });

figure("scripted delays", `${criticalPath} ms on the critical path, ${inTurn} ms one after another`);
figure("reviews", times.map((ms) => `${Math.round(ms)} ms`).join(", "));
target("slowest review over its critical path", Math.max(...times) / criticalPath, { atMost: 1.1 });
