import { asLastSent, isNews, type LastSent, type Message } from "./notification.ts";

/** What several tracers, as on the machines of a fleet, have told people between them. */
export type SharedNotices = {
  last(key: string): Promise<LastSent | undefined>;
  /** Stores `next` in one atomic step, unless the key's entry is no longer `last`. Says whether it did. */
  replace(key: string, last: LastSent | undefined, next: LastSent): Promise<boolean>;
};

/** Whether a message is news, and this tracer is the one to send it. */
export async function claimNews(shared: SharedNotices, message: Message): Promise<boolean> {
  for (;;) {
    const last = await shared.last(message.key);
    if (!isNews(message, last)) return false;
    if (await shared.replace(message.key, last, asLastSent(message))) return true;
  }
}
