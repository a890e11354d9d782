import { duration } from "@nightloom/cli";

/** A time to come, on the user's own clock and as a wait: `Dec 25, 18:00 (in 6.0 h)`. */
export function showUntil(time: number): string {
  const clock = new Date(time).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  return `${clock} (in ${duration(Math.max(0, time - Date.now()))})`;
}

/** How long a probe took. */
export function showSpeed(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : duration(milliseconds);
}
