import type { CrashNight } from "./crash-night.ts";
import { MOMENTS, type Moment } from "./effects.ts";
import { kill } from "./faults.ts";
import type { Watcher } from "./life.ts";

/** Numbers from 0 up to, but not including, a bound. */
export type Dice = (bound: number) => number;

/** The same seed gives the same throws. */
export function dice(seed: number): Dice {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const TARGETS: Moment[] = [...MOMENTS, "during push", "during clone", "during agent", "during checks"];

/**
 * Kills conductor after conductor, until the work is done or `most` have died: at a named moment, at the
 * nth point of any kind, or some milliseconds after it, wherever that is.
 * Each of `owed` gets a kill when it first comes. Gives the moment of each kill.
 */
export async function killAtRandom(
  night: CrashNight,
  roll: Dice,
  most: number,
  owed = new Set<Moment>(),
): Promise<string[]> {
  const kills: string[] = [];
  while (kills.length < most) {
    const way = roll(3);
    const targets = way === 0 ? Array.from({ length: 3 }, () => TARGETS[roll(TARGETS.length)]) : [];
    // The first point is the start of the process, so a long delay after it falls into its start-up.
    const nth = way === 0 ? Number.POSITIVE_INFINITY : roll(10) === 0 ? 1 : 1 + roll(140);
    const delayMs = way === 2 || nth === 1 ? 1 + roll(nth === 1 ? 600 : 50) : 0;
    let [seen, moment] = [0, "random"];
    const watcher: Watcher = (point, conductor) => {
      const isOwed = owed.delete(point.moment);
      if (++seen !== nth && !isOwed && !targets.includes(point.moment)) return;
      if (delayMs > 0 && !isOwed) return void setTimeout(() => conductor.kill("SIGKILL"), delayMs);
      moment = point.moment;
      return kill(conductor);
    };
    if ((await night.live(watcher)).signal !== "SIGKILL") break;
    kills.push(moment);
  }
  return kills;
}
