/** What a notification is about. */
export type NotificationKind =
  | "pull-request-ready"
  | "blocked"
  | "failed"
  | "budget-reached"
  | "pool-exhausted"
  | "pool-back"
  | "slot-down"
  | "slot-back";

/** A message for people. Its title and text are shown as plain text, and can mention no one. */
export type Notification = {
  kind: NotificationKind;
  /** Its subject, such as "pool" or a run's id. The same kind twice in a row for one key is a repeat. */
  key: string;
  title: string;
  text?: string;
  url?: string;
};

/** Where notifications go. */
export type NotifyTarget = {
  use: "slack" | "teams" | "webhook";
  url: string;
  /** Signs a plain webhook's requests, as the Standard Webhooks specification says. */
  secret?: string | undefined;
  /** Left out: every kind. */
  events?: NotificationKind[] | undefined;
};

/** A notification that was found to be news, redacted and cut to size. */
export type Message = Notification & { id: string; at: number };

/** The last notification that was sent for a key. */
export type LastSent = { kind: NotificationKind; at: number };

const HOUR_MS = 3_600_000;
/** These can be true again with no word in between, when no process was there to see them end. */
const RECURRING: NotificationKind[] = ["budget-reached", "pool-exhausted", "slot-down"];

/** Whether a notification tells people something that the last one for its key did not. */
export function isNews(kind: NotificationKind, last: LastSent | undefined, now: number): boolean {
  if (kind === "pool-back") return last?.kind === "pool-exhausted";
  if (kind === "slot-back") return last?.kind === "slot-down";
  if (!last) return true;
  const hours = Math.abs(now - last.at) / HOUR_MS;
  // A slot at its rate limit goes down and comes back all night.
  if (kind === "slot-down" && last.kind === "slot-back") return hours >= 1;
  return kind !== last.kind || (RECURRING.includes(kind) && hours >= 12);
}
