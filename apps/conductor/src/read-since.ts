import { UsageError } from "@nightloom/cli";

const MINUTES = { m: 1, h: 60, d: 1440, w: 10_080 };
const LENGTH = /^(\d{1,5}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)(?: ago)?$/;
const TIME_OF_DAY = /^([01]?\d|2[0-3]):([0-5]\d)$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::[\d.]+)?(?:z|[+-]\d\d:\d\d)?))?$/;

/** The moment that `--since` names. A time with no zone is local, and a time of day is the last such. */
export function readSince(typed: string, now: number): number {
  const since = momentOf(typed.trim().toLowerCase(), now);
  if (since <= now) return since;
  throw new UsageError(
    since > now
      ? `--since ${typed} is still to come; name an earlier time.`
      : `--since cannot read "${typed}"; write 90m, 12h, 3d, 22:00, 2027-01-31 or 2027-01-31T22:00.`,
  );
}

function momentOf(text: string, now: number): number {
  const [, amount, unit] = LENGTH.exec(text) ?? [];
  if (unit) return now - Number(amount) * MINUTES[unit[0] as keyof typeof MINUTES] * 60_000;

  const [, hours, minutes] = TIME_OF_DAY.exec(text) ?? [];
  if (hours) {
    const moment = new Date(now);
    const today = moment.setHours(Number(hours), Number(minutes), 0, 0);
    return today <= now ? today : moment.setDate(moment.getDate() - 1);
  }

  const [, day = "", time = "00:00"] = DATE.exec(text) ?? [];
  // Date takes the 31st of February for a day in March.
  const exists = new Date(day).toJSON()?.startsWith(day);
  return exists ? Date.parse(`${day}T${time.toUpperCase()}`) : Number.NaN;
}
