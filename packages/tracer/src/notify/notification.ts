import { sha256 } from "../sha256.ts";

/** What a notification is about: one of these, or a kind of your own. */
export type NotificationKind =
  | "pull-request-ready"
  | "blocked"
  | "failed"
  | "budget-reached"
  | "pool-exhausted"
  | "pool-back"
  | "slot-down"
  | "slot-back"
  | (string & {});

/** A message for people. Its title and text are shown as plain text, and can mention no one. */
export type Notification = {
  kind: NotificationKind;
  /** Its subject, such as "pool" or a run's id. Repeats are judged within a key. Left out: its kind. */
  key?: string;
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
  events?: readonly NotificationKind[] | undefined;
};

/** A notification that is ready to send: redacted, and cut to size. */
export type Message = Notification & { key: string; id: string; at: number };

/** The last notification that was sent for a key. `kind` may end in a digest of what it said. */
export type LastSent = { kind: string; at: number };

const HOUR_MS = 3_600_000;
const REPEAT_AFTER_HOURS = 12;

/** These tell of a state, whose wording changes while it lasts. */
const STATES = ["budget-reached", "pool-exhausted", "pool-back", "slot-down", "slot-back"];

/** What is kept of a message, to know it again. */
export function asLastSent({ kind, at, title, text, url }: Message): LastSent {
  if (STATES.includes(kind)) return { kind, at };
  const said = kind === "pull-request-ready" ? [title, url] : [title, text, url];
  return { kind: `${kind} ${sha256(JSON.stringify(said)).slice(0, 16)}`, at };
}

/** Whether a notification tells people something that the last one for its key did not. */
export function isNews(message: Message, last: LastSent | undefined): boolean {
  const { kind, at } = message;
  if (kind === "pool-back") return last?.kind === "pool-exhausted";
  if (kind === "slot-back") return last?.kind === "slot-down";
  if (!last) return true;
  const hours = Math.abs(at - last.at) / HOUR_MS;
  // A slot at its rate limit goes down and comes back all night.
  if (kind === "slot-down" && last.kind === "slot-back") return hours >= 1;
  if (asLastSent(message).kind !== last.kind) return true;
  return kind !== "pull-request-ready" && hours >= REPEAT_AFTER_HOURS;
}
