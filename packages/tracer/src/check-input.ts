// The mistakes that plain JavaScript lets through. No message shows a value, which might be a secret.
import type { TracerOptions } from "./create-tracer.ts";
import type { Notification, NotifyTarget } from "./notify/notification.ts";
import { TracerInputError } from "./problems.ts";

const OLDEST_NODE = "22.19";
const STATUSES = ["ok", "failed", "cancelled", "paused", "interrupted"];
const OPTIONS: Record<keyof TracerOptions, true> = {
  file: true,
  jsonl: true,
  secrets: true,
  bodies: true,
  retention: true,
  otlp: true,
  notify: true,
  sharedNotices: true,
  sinks: true,
  onProblem: true,
  clock: true,
};

export function refuse(message: string): never {
  throw new TracerInputError(message);
}

export function checkNode(version: string): void {
  if (version.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) return;
  refuse(`@nightloom/tracer needs Node ${OLDEST_NODE} or later, for node:sqlite. This is Node ${version}.`);
}

export function checkText(name: string, value: unknown): void {
  if (typeof value !== "string") refuse(`${name} must be a string; it is ${typeof value}.`);
}

export function checkStatus(status: string): void {
  if (!STATUSES.includes(status))
    refuse(`status must be one of ${STATUSES.join(", ")}. Attributes come second.`);
}

export function checkNotification(notification: Notification): void {
  for (const key of ["kind", "title"] as const) checkText(`The notification's ${key}`, notification?.[key]);
  for (const key of ["key", "text", "url"] as const) {
    if (notification[key] !== undefined) checkText(`The notification's ${key}`, notification[key]);
  }
}

function checkTarget({ use, url, events = [] }: NotifyTarget, at: number): void {
  if (!["slack", "teams", "webhook"].includes(use))
    refuse(`notify[${at}].use must be slack, teams or webhook.`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) refuse(`notify[${at}].url must be an http(s) URL.`);
  if (!Array.isArray(events)) refuse(`notify[${at}].events must be an array of kinds.`);
}

export function checkOptions(options: TracerOptions): void {
  if (typeof options?.file !== "string" || options.file === "") {
    refuse('file must name the SQLite file, as in createTracer({ file: "trace.db" }).');
  }
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(OPTIONS, key));
  if (unknown)
    refuse(`createTracer has no option "${unknown}". It takes ${Object.keys(OPTIONS).join(", ")}.`);
  const { jsonl, secrets = [], notify = [], sinks = [], retention = {}, otlp = {} } = options;
  if (jsonl) checkText("jsonl", jsonl);
  for (const [name, list] of Object.entries({ secrets, notify, sinks })) {
    if (!Array.isArray(list)) refuse(`${name} must be an array.`);
  }
  notify.forEach(checkTarget);
  for (const [at, sink] of sinks.entries()) {
    if (typeof sink?.write !== "function") refuse(`sinks[${at}] must be { name, write }.`);
  }
  const amounts = typeof retention === "object" ? Object.entries(retention) : [["", 0] as const];
  if (amounts.some(([key, amount = 1]) => !["days", "megabytes"].includes(key) || !(amount > 0))) {
    refuse("retention must be { days, megabytes }, each above 0.");
  }
  if (typeof otlp !== "object" || (!otlp.PATH && (otlp.endpoint || otlp.url))) {
    refuse("otlp takes variables: process.env, or { OTEL_EXPORTER_OTLP_ENDPOINT: … }.");
  }
}
