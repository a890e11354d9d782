import { checkReply, checkTime } from "./check-input.ts";
import type { Failure, FailureKind, Reply } from "./failure.ts";
import { CERTAIN_STATUSES, FAILURE_RULES, LIKELY_STATUSES, MALFORMED } from "./failure-rules.ts";
import { type Field, plainWords, readFields } from "./read-reply.ts";
import { readWait, readWindowReset } from "./read-wait.ts";

/** A limit that resets within this time is a rate limit, and one that takes over an hour is a quota. */
const SHORT_WAIT = 120_000;
const LONG_WAIT = 3_600_000;

/** Says what kind of failure a reply is, and how long the reply itself asks the caller to wait. */
export function classifyFailure(reply: Reply, time: number | Date): Failure {
  const now = time instanceof Date ? time.getTime() : time;
  checkReply(reply);
  checkTime("now", now);
  const pairs = Symbol.iterator in reply.headers ? [...reply.headers] : Object.entries(reply.headers);
  const headers = pairs.map(([name, value]) => ({
    name: plainWords(name),
    value: String(value),
  }));
  const body = readFields(reply.body);
  const fields = [...headers, ...body];
  const words = wordsOf([...headers.filter(({ name }) => /error ?(type|code)/.test(name)), ...body]);
  const { kind, vague } = readKind(words, statusOf(reply, body));

  const stated = readWait(fields, now);
  if (kind !== "rate-limit" && kind !== "quota") return { kind, retryAfterMs: stated };
  const wait = stated ?? readWindowReset(fields, now);
  if (wait !== null && wait > LONG_WAIT) return { kind: "quota", retryAfterMs: wait };
  if (wait !== null && wait <= SHORT_WAIT && vague) return { kind: "rate-limit", retryAfterMs: wait };
  return { kind, retryAfterMs: wait };
}

function readKind(words: string, status: number): { kind: FailureKind; vague?: true } {
  const certain = CERTAIN_STATUSES[status];
  if (certain) return { kind: certain };
  if (canNeverFit(words)) return { kind: "context-overflow" };
  const rule = FAILURE_RULES.find(
    ({ phrases, unless, statuses }) =>
      phrases.test(words) && !unless?.test(words) && (statuses?.test(`${status}`) ?? true),
  );
  if (rule) return rule;
  const malformed = (status >= 400 && status < 500) || MALFORMED.test(words);
  return { kind: LIKELY_STATUSES[status] ?? (malformed ? "bad-request" : "server") };
}

/** A request that is larger than the whole window fails again after any wait. */
function canNeverFit(words: string): boolean {
  const [, limit, requested] = /limit:? (\d+),(?: used:? \d+,)? requested:? ~?(\d+)/.exec(words) ?? [];
  return Number(limit) > 0 && Number(requested) > Number(limit);
}

/** Inside a 200, the body's own code is the status. */
function statusOf({ status }: Reply, body: readonly Field[]): number {
  if (status >= 400) return status;
  const inner = body.find(({ name, value }) => /(code|status)$/.test(name) && /^[45]\d\d$/.test(value));
  return inner ? Number(inner.value) : status;
}

/** One line a value. Links go, but for their anchor: "…/billing" is an advert and no cause. */
function wordsOf(fields: readonly Field[]): string {
  return fields
    .map(({ name, value }) => (/ reason$|^param$/.test(name) ? `${name}: ${value}` : value))
    .map((line) => plainWords(line.replace(/https?:\/\/[^\s#]+/g, " ")))
    .join("\n")
    .slice(0, 8000);
}
