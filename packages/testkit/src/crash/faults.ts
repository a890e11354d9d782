// What can be done to a conductor while it stands still at a point.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import type { CrashNight } from "./crash-night.ts";
import type { Moment } from "./effects.ts";
import type { Watcher } from "./life.ts";

const HOUR = 3_600_000;

/** Kills a conductor, and waits until it is dead. */
export async function kill(conductor: ChildProcess): Promise<void> {
  if (conductor.kill("SIGKILL")) await once(conductor, "exit");
}

/** Strikes once at each of these moments, and takes it from the set. */
export function atEach(moments: Set<Moment>, strike: (conductor: ChildProcess) => unknown): Watcher {
  return ({ moment }, conductor) => moments.delete(moment) && strike(conductor);
}

/** Freezes a conductor, and wakes it nine hours later by both of its clocks. */
export async function sleepThroughNight({ clocks }: CrashNight, conductor: ChildProcess): Promise<void> {
  conductor.kill("SIGSTOP");
  await sleep(50);
  Object.assign(clocks, {
    wall: clocks.wall + 9 * HOUR,
    steady: clocks.steady + 9 * HOUR,
    sleeps: clocks.sleeps + 1,
  });
  conductor.kill("SIGCONT");
}

/** Takes the database's write lock as another program would. Gives nothing while the conductor has it. */
export function lockDatabase({ stateDir }: CrashNight): (() => void) | undefined {
  const database = new DatabaseSync(join(stateDir, "store.db"));
  try {
    database.exec("begin immediate");
    return () => database.close();
  } catch (error) {
    database.close();
    if (/locked/.test(String(error))) return undefined;
    throw error;
  }
}

/** Puts the state folder on a small tmpfs, in a mount namespace that the night's conductors then enter. */
export async function smallDisk(night: CrashNight): Promise<{ fill(): () => void; unmount(): void }> {
  mkdirSync(night.stateDir, { mode: 0o700 });
  const script = 'mount -t tmpfs -o size=24m,mode=700 small "$0" && echo mounted && exec cat';
  const holder = spawn("unshare", ["--map-root-user", "--mount", "sh", "-c", script, night.stateDir]);
  const [first] = await Promise.race([once(holder.stdout, "data"), once(holder.stderr, "data")]);
  if (String(first) !== "mounted\n") throw new Error(`no tmpfs could be mounted: ${first}`);
  const inside = `/proc/${holder.pid}/root${night.stateDir}`;
  const filler = join(inside, "filler");
  const enter = `--target=${holder.pid} --user --mount --preserve-credentials`.split(" ");
  night.through = ["nsenter", ...enter, "env", "--chdir", night.folder];

  return {
    fill() {
      try {
        appendFileSync(filler, Buffer.alloc(25 * 2 ** 20));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      }
      return () => rmSync(filler);
    },
    /** Moves what it holds to the ordinary disk. */
    unmount() {
      cpSync(`${inside}/`, night.stateDir, { recursive: true, filter: () => true });
      night.through = [];
      holder.stdin.end();
    },
  };
}

/**
 * Lets conductors work until they have met each moment. At each, `begin` starts a fault, which ends after
 * `points` more points or with the conductor. One that meets a moment of `lastsFrom` ends only with the conductor.
 * Gives the number of faults.
 */
export async function withFaults(
  night: CrashNight,
  moments: Set<Moment>,
  {
    begin,
    points,
    lastsFrom = [],
  }: { begin(): (() => void) | undefined; points: number; lastsFrom?: Moment[] },
): Promise<number> {
  let [faults, left] = [0, 0];
  let undo: (() => void) | undefined;
  const end = (): void => {
    undo?.();
    undo = undefined;
  };
  const watcher: Watcher = ({ moment }) => {
    // Waiting out a fault takes the conductor seconds, which pass quickly here.
    if (undo) night.clocks.steady += 2000;
    if (lastsFrom.includes(moment)) left = Number.POSITIVE_INFINITY;
    if (undo) return --left > 0 || end();
    undo = moments.has(moment) ? begin() : undefined;
    if (!undo) return;
    moments.delete(moment);
    [faults, left] = [faults + 1, points];
  };
  for (let before = -1; moments.size > 0 && faults > before; night.clocks.wall += HOUR / 4) {
    before = faults;
    await night.live(watcher);
    end();
  }
  return faults;
}
