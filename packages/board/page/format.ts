import { duration, money } from "@nightloom/format/browser";
import type { WholeCost } from "../src/answers.ts";

const DAY = 86_400_000;

export const estimatedPart = (dollars: number): string => `${money(dollars)} of it is estimated`;

/** What an issue has cost with all its retries. */
export function acrossRuns({ total, estimated, runs }: WholeCost): string {
  const parts = runs.length > 1 ? `, over ${runs.length} runs (${runs.map(money).join(" + ")})` : "";
  return `${money(total)} in all${parts}${estimated > 0 ? `; ${estimatedPart(estimated)}` : ""}`;
}

export const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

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
