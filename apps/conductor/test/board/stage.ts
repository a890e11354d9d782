// Writes runs into a real store, trace and mirror, at times that a real night would take hours to reach.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { CONDUCTOR_LOCK, mirrorFolder, soloId } from "@nightloom/dispatch";
import { issueOf, type Run } from "@nightloom/runs";
import { openStore, takeLock } from "@nightloom/store";
import {
  commitFiles,
  createRepository,
  git,
  type RunSketch,
  runBin,
  scratchFolder,
  sketchRun,
  writeFiles,
} from "@nightloom/testkit";
import { createTracer, type ModelCall, type Span } from "@nightloom/tracer";
import { stringify } from "yaml";

export const MINUTE = 60_000;

export type Stage = Awaited<ReturnType<typeof openStage>>;

/** An empty installation with a clock that the caller moves. `settings` are more keys of its nightloom.yaml. */
export async function openStage(settings: { database?: string; board?: { port: number } } = {}) {
  // The board calls no provider, but shows a slot as benched unless its provider is set up.
  const unused = { baseUrl: "http://127.0.0.1:9/v1", api: "openai" };
  const providers = {
    acme: unused,
    orbit: unused,
    kite: unused,
    keyless: { ...unused, apiKeyEnv: "KEYLESS_API_KEY" },
  };
  const config = {
    providers,
    stateDir: "state",
    limits: { dailySpend: 25, runSpend: 5 },
    repos: [{ url: "shop" }],
  };
  const folder = writeFiles(scratchFolder(), { "nightloom.yaml": stringify({ ...config, ...settings }) });
  const repo = createRepository(join(folder, "shop"), {});
  const stateDir = join(folder, "state");
  const began = Date.now();
  let now = began;
  const clock = (): number => Math.round(now);
  const store = await openStore({ stateDir, clock, ...settings });
  const sinks = settings.database ? [store.traces.sink()] : [];
  // In a fleet the trace file is on another machine.
  const tracer = createTracer({
    file: join(settings.database ? folder : stateDir, "trace.db"),
    clock,
    sinks,
  });

  return {
    ...{ folder, stateDir, store, tracer, clock },

    rewind(minutesAgo: number): void {
      now = began - minutesAgo * MINUTE;
    },

    /** Has this process pass for the conductor of every run that is running. */
    async conduct(): Promise<void> {
      const lock = await takeLock(stateDir, CONDUCTOR_LOCK);
      if (lock.kind === "held") throw new Error("the stage has a conductor already");
      const status = { kind: "running", conductor: soloId(lock.holder) } as const;
      for (const run of await store.runs.list({ states: ["running"], limit: 100 }))
        await store.runs.save(run, { ...run, status });
    },

    async addRun(scene: RunSketch, after?: Run): Promise<Run> {
      const run = await store.runs.create(
        sketchRun({ host: { machine: "studio" }, agenda: { todo: [] }, status: { kind: "ready" }, ...scene }),
        after,
      );
      if (!run) throw new Error(`issue ${scene.issue} has a run already`);
      return run;
    },

    /** Commits both sides of a change. In a fleet, this machine has no mirror of them. */
    change(before: Record<string, string>, after: Record<string, string>) {
      const base = { ref: "main", commit: commitFiles(repo, before) };
      const head = commitFiles(repo, after);
      if (!settings.database) git(repo, "clone", "--quiet", "--bare", ".", mirrorFolder(stateDir, "shop"));
      return { base, head, files: Object.keys(after) };
    },

    /** Pays for a model call, and records it in a step if one is given. */
    async call(
      run: Run,
      slot: string,
      cost: number,
      span?: Span,
      { estimated = false, ...more }: Partial<ModelCall> & { estimated?: boolean } = {},
    ): Promise<void> {
      const [input, output] = [Math.round(cost * 260_000), Math.round(cost * 14_000)];
      const call = {
        slot,
        cost,
        inputTokens: input,
        outputTokens: output,
        waitMs: 0,
        failovers: [],
        ...more,
      };
      const durationMs = Math.round(4000 + cost * 60_000);
      now += durationMs;
      span?.modelCall({ ...call, durationMs });
      const owner = { run, repo: run.repo, issue: issueOf(run) };
      const reservation = {
        id: randomUUID(),
        model: slot,
        ceiling: 1,
        amount: 0,
        likely: 0,
        budgets: [],
        owner,
      };
      const tokens = { input, output, cachedInput: 0, cacheWrite: 0, reasoning: 0 };
      await store.spend.commit({
        settle: [{ reservation, billed: { tokens, cost, estimated } }],
        reserve: [],
      });
    },

    endStep(span: Span, afterSeconds: number): void {
      now += afterSeconds * 1000;
      span.end();
    },

    async [Symbol.asyncDispose](): Promise<void> {
      await tracer.close();
      await store.close();
    },
  };
}

/** Starts the built `conductor` in a folder, and waits for the board's link. */
export async function startBoard(
  cwd: string,
  args = ["board", "--port", "0"],
  env: Record<string, string> = {},
) {
  const child = runBin("conductor", args, { cwd, env });
  const lines = createInterface(args[0] === "board" ? child.stdout : child.stderr);
  const url = await new Promise<string>((resolve, reject) => {
    lines.on("line", (line) => {
      const link = /http:\S+token=\S+/.exec(line);
      if (link) resolve(link[0]);
    });
    void child.then(({ stderr }) => reject(new Error(`no link was printed:\n${stderr}`)));
  });
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return child;
  };
  return {
    url,
    stop,
    /** Asks the read API. */
    async get(path: string) {
      const { origin, searchParams } = new URL(url);
      const headers = { authorization: `Bearer ${searchParams.get("token")}` };
      return JSON.parse(await (await fetch(`${origin}/api/${path}`, { headers })).text());
    },
    /** Asks for an action, as the page does with a link from `--act`. */
    async act(action: object) {
      const { origin, searchParams, hash } = new URL(url);
      const headers = {
        authorization: `Bearer ${searchParams.get("token")}`,
        "nightloom-act": hash.slice(5),
      };
      const reply = await fetch(`${origin}/api/actions`, {
        method: "POST",
        headers,
        body: JSON.stringify(action),
      });
      return { status: reply.status, ...JSON.parse(await reply.text()) };
    },
    [Symbol.asyncDispose]: async (): Promise<void> => void (await stop("SIGTERM")),
  };
}
