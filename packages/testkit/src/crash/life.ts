import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { binPath } from "../bins.ts";
import { scrubbedEnv } from "../scratch.ts";
import { type Clocks, type Point, pointOf } from "./effects.ts";

/** One conductor, from its start to its end. */
export type Life = { points: Point[]; stderr: string; exitCode: number | null; signal: string | null };

/** Is told of each point, while the conductor stands still at it. */
export type Watcher = (point: Point, conductor: ChildProcess) => unknown;

type Setting = {
  folder: string;
  env: Record<string, string> & { HOME: string };
  clocks: Clocks;
  /** A command that the conductor is started through. It must `exec`. */
  through: string[];
};

const PRELOAD = join(import.meta.dirname, "report-effects.ts");
const LONGEST_LIFE_MS = 500_000;

/** Runs the built `conductor run --drain` under a watcher. */
export async function live({ folder, env, clocks, through }: Setting, watcher: Watcher): Promise<Life> {
  const node = [
    process.execPath,
    "--min-semi-space-size=32",
    "--disable-warning=ExperimentalWarning",
    "--import",
    PRELOAD,
  ];
  const [file = "", ...args] = [...through, ...node, binPath("conductor"), "run", "--drain"];
  const conductor = spawn(file, args, {
    cwd: folder,
    env: scrubbedEnv(env.HOME, env),
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    timeout: LONGEST_LIFE_MS,
    killSignal: "SIGABRT",
  });
  const closed = once(conductor, "close");
  const life: Life = { points: [], stderr: "", exitCode: null, signal: null };
  conductor.stderr?.on("data", (chunk) => {
    life.stderr += chunk;
  });

  const line = conductor.stdio[3] as Socket;
  const reports = createInterface(line);
  // Answering a conductor that has just been killed fails, and ends the conversation.
  reports.on("error", () => reports.close());
  line.on("error", () => reports.close());
  let answered: Promise<unknown> = Promise.resolve();
  reports.on("line", (text) => {
    const point = pointOf(JSON.parse(text));
    life.points.push(point);
    answered = answered.then(() => watcher(point, conductor)).then(() => line.write(JSON.stringify(clocks)));
  });
  [life.exitCode, life.signal] = await closed;
  await answered;
  return life;
}
