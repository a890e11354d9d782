import type { WholeCost } from "../src/answers.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** With enough digits that a small cost does not read as nothing. */
export const money = (dollars: number): string =>
  dollars.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: dollars < 0.01 ? 4 : 2,
  });

export const estimatedPart = (dollars: number): string => `${money(dollars)} of it is estimated`;

/** What an issue has cost with all its retries. */
export function acrossRuns({ total, estimated, runs }: WholeCost): string {
  const parts = runs.length > 1 ? `, over ${runs.length} runs (${runs.map(money).join(" + ")})` : "";
  return `${money(total)} in all${parts}${estimated > 0 ? `; ${estimatedPart(estimated)}` : ""}`;
}

export const short = (commit: string): string => commit.slice(0, 8);

export const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function duration(ms: number): string {
  if (ms < 90_000) return `${(Math.max(0, ms) / 1000).toFixed(ms < 10_000 ? 1 : 0)} s`;
  if (ms < 1.5 * HOUR) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} h` : `${Math.round(ms / DAY)} days`;
}

export const ago = (time: number, now: number): string =>
  now - time < 10_000 ? "just now" : `${duration(now - time)} ago`;

export const second = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" }).format;

/** A time of day, with its date unless that is today's. */
export function moment(time: number, now: number): string {
  const isToday = new Date(time).toDateString() === new Date(now).toDateString();
  const date = isToday ? {} : ({ month: "short", day: "numeric" } as const);
  return new Date(time).toLocaleString(undefined, {
    ...date,
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}

/** Named by its noon, which is on the same date on either side of a change to summer time. */
export const dayName = (day: number, parts: Intl.DateTimeFormatOptions): string =>
  new Date(day + DAY / 2).toLocaleDateString(undefined, parts);

export const percent = (part: number, whole: number): string =>
  `${whole > 0 ? Math.min(100, (100 * part) / whole) : 0}%`;

export const nameOf = ({ repo, issue }: { repo?: string; issue?: number }): string =>
  issue ? `${repo}#${issue}` : (repo ?? "");

export const runLink = (id: string, tab?: string): string => `#/runs/${id}${tab ? `/${tab}` : ""}`;
