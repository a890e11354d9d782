import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { DUMMY_KEY, scrubbedEnv, writeFiles } from "@nightloom/testkit";
import { readTraceFile } from "@nightloom/tracer";
import { execa } from "execa";
import { NODE_FLAGS } from "../../packages/worker/src/agents/node-flags.ts";
import { figure, target } from "../report.ts";
import { drain, median, type Night, piNight, WORKERS } from "./nights.ts";

const ISSUES = 20;
const ROUNDS = Number(process.env.NIGHTLOOM_BENCH_ROUNDS ?? 5);
const POLL_MS = 30_000;
const PI = "../../packages/worker/node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js";

type Usage = { seconds: number; cpu: number };

/** The CPU seconds of the children that have ended, and of theirs. Only Linux tells. */
function childrenCpu(): number {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ").slice(13) ?? [];
  return (Number(user) + Number(system)) / 100;
}

async function timed(job: () => Promise<unknown>): Promise<Usage> {
  const [start, cpu] = [performance.now(), childrenCpu()];
  await job();
  return { seconds: (performance.now() - start) / 1000, cpu: childrenCpu() - cpu };
}

async function bareScript(delayMs: number, nodeFlags: string[] = []): Promise<Usage> {
  await using night = await piNight(ISSUES, { delayMs });
  const acme = {
    baseUrl: night.provider.url,
    api: "openai-completions",
    apiKey: DUMMY_KEY,
    models: [{ id: "alpha" }],
  };
  writeFiles(night.env.HOME, { ".pi/agent/models.json": JSON.stringify({ providers: { acme } }) });
  const script = [
    "sh",
    join(import.meta.dirname, "bare.sh"),
    process.execPath,
    realpathSync(join(import.meta.dirname, PI)),
  ];
  return await timed(() =>
    execa("xargs", ["-n", "1", "-P", String(WORKERS), ...script], {
      cwd: night.folder,
      env: scrubbedEnv(night.env.HOME, {
        PI_OFFLINE: "1",
        PI_TELEMETRY: "0",
        NODE_FLAGS: nodeFlags.join(" "),
      }),
      extendEnv: false,
      input: Array.from({ length: ISSUES }, (_, at) => at + 1).join("\n"),
    }),
  );
}

async function conductor(delayMs: number, sandbox: "auto" | "off"): Promise<Usage & { refills: number[] }> {
  await using night = await piNight(ISSUES, { delayMs, config: { sandbox } });
  return { ...(await timed(() => drain(night, ISSUES))), refills: await refillsOf(night) };
}

/** The milliseconds from the end of each run to the start of the one that takes its worker. */
async function refillsOf({ stateDir }: Night): Promise<number[]> {
  const traces = readTraceFile(join(stateDir, "trace.db"));
  const [starts, ends] = [
    await traces.records({ types: ["run-start"] }),
    await traces.records({ types: ["run-end"] }),
  ];
  return starts.slice(WORKERS).map(({ at }, place) => at - (ends[place]?.at ?? Number.NaN));
}

/** Runs the sides in turn, so that a busy spell of the machine falls on all. */
async function compare(model: string, delayMs: number, times: number): Promise<number[]> {
  const rounds = [];
  for (let round = 0; round < times; round++)
    rounds.push({
      bare: await bareScript(delayMs),
      ours: await conductor(delayMs, "auto"),
      tuned: await bareScript(delayMs, NODE_FLAGS),
    });
  const [bare, ours] = [rounds.map(({ bare }) => bare.seconds), rounds.map(({ ours }) => ours.seconds)];
  figure(
    `${ISSUES} issues on ${WORKERS} workers, ${model}`,
    `${median(ours).toFixed(1)} s, and ${median(bare).toFixed(1)} s by the bare script`,
  );
  target("  times the bare script", median(rounds.map(({ bare, ours }) => ours.seconds / bare.seconds)), {
    atMost: 1.25,
  });
  // The conductor starts pi with flags that make it quicker. This is what it adds with that taken out.
  const ratios = rounds.map(({ tuned, ours }) => ours.seconds / tuned.seconds);
  figure("  times the script, when that starts pi with the same flags", median(ratios).toFixed(2));
  return rounds.flatMap(({ ours }) => ours.refills);
}

export async function measureOverhead(): Promise<void> {
  // What runs in the sandbox's own process namespace is not counted among a parent's children.
  const [bare, ours] = [await bareScript(0), await conductor(0, "off")];
  figure(
    `CPU time for ${ISSUES} issues, with no sandbox`,
    `${ours.cpu.toFixed(1)} s, and ${bare.cpu.toFixed(1)} s by the bare script`,
  );

  const refills = [
    ...(await compare("a model that answers at once", 0, ROUNDS)),
    ...(await compare("a model that takes 2 s a reply", 2000, 1)),
  ];
  figure("a freed worker is refilled in", `${median(refills)} ms, ${Math.max(...refills)} ms at worst`);
  target("the slowest refill, in polls", Math.max(...refills) / POLL_MS, { atMost: 0.1 });
}
