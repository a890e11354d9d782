import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { DatabaseSync } from "node:sqlite";
import { shorten } from "../clean-attributes.ts";
import { type Drainable, deliveryQueue } from "../delivery-queue.ts";
import type { Report } from "../problems.ts";
import { sha256 } from "../sha256.ts";
import { isNews, type Message, type Notification, type NotifyTarget } from "./notification.ts";
import { createOutbox } from "./outbox.ts";
import { postMessage } from "./post-message.ts";
import { claimNews, type SharedNotices } from "./shared-notices.ts";

const MAX_QUEUED = 200;
const MAX_TITLE = 200;
const MAX_TEXT = 2_500;
const MAX_URL = 2_000;

type NotifierOptions = {
  targets: readonly NotifyTarget[];
  shared: SharedNotices | undefined;
  redact(text: string): string;
  clock(): number;
  reporter(what: string): Report;
};

/** Gives each target a queue of its own, so that one that is down delays no other. */
export function createNotifier(
  db: DatabaseSync,
  { targets, shared, redact, clock, reporter }: NotifierOptions,
): Drainable & { notify(notification: Notification): void } {
  const outbox = createOutbox(db, reporter("the list of sent notifications"));

  const channels = targets.map((target) => {
    // The URL is a secret, so the file holds only its hash.
    const id = sha256(`${target.use} ${target.url}`);
    const queue = deliveryQueue<Message>({
      capacity: MAX_QUEUED,
      batchSize: 1,
      lingerMs: 0,
      report: reporter(`${target.use} notifications`),
      async deliver(batch, signal) {
        const message = batch[0] as Message;
        const outcome = await postMessage(target, message, clock(), signal);
        if (outcome.kind !== "retry") outbox.remove(id, message.id);
        return outcome;
      },
    });
    for (const message of outbox.unsent(id, clock())) queue.push(message);
    return { id, queue, events: target.events };
  });

  function toMessage({ kind, key = kind, title, text = "", url = "" }: Notification): Message {
    const link = URL.parse(redact(url));
    return {
      id: `msg_${randomUUID()}`,
      at: Math.floor(clock()),
      kind,
      key: redact(key),
      title: shorten(redact(title).replace(/\s+/g, " ").trim() || kind, MAX_TITLE),
      ...(text.trim() && { text: shorten(redact(text), MAX_TEXT) }),
      ...(link && /^https?:$/.test(link.protocol) && link.href.length <= MAX_URL && { url: link.href }),
    };
  }

  function send(message: Message): void {
    const wanting = channels.filter(({ events }) => events?.includes(message.kind) ?? true);
    outbox.add(
      message,
      wanting.map(({ id }) => id),
    );
    for (const { queue } of wanting) queue.push(message);
  }

  function sendIfNewsHere(message: Message): void {
    if (isNews(message, outbox.lastSent(message.key))) send(message);
  }

  const reportShared = reporter("the shared list of sent notifications");
  async function sendIfNewsToAll(notices: SharedNotices, message: Message): Promise<void> {
    try {
      if (await claimNews(notices, message)) send(message);
      reportShared();
    } catch (error) {
      // A repeat does less harm than silence.
      reportShared(error);
      sendIfNewsHere(message);
    }
  }

  // One at a time, so that a return is never judged before its outage.
  let claiming = Promise.resolve();
  return {
    notify(notification) {
      if (channels.length === 0) return;
      const message = toMessage(notification);
      if (shared) claiming = claiming.then(() => sendIfNewsToAll(shared, message));
      else sendIfNewsHere(message);
    },
    async drain(deadline) {
      await Promise.race([claiming, once(deadline, "abort")]);
      await Promise.all(channels.map(({ queue }) => queue.drain(deadline)));
    },
  };
}
