import { withTraceFile } from "./file/open-trace-file.ts";
import { type NotifySetting, readNotifyTargets } from "./notify/read-notify-targets.ts";
import { type Environment, readOtlpSettings } from "./otlp/read-otlp-settings.ts";
import { messageOf } from "./problems.ts";

/** One check, and how to mend what it found. */
export type TracerCheck = { name: string; status: "ok" | "warn" | "fail"; detail: string; remedy?: string };

/** Checks the trace file and the settings of the sinks. It changes nothing and sends nothing. */
export async function diagnoseTracer(options: {
  file: string;
  notify?: NotifySetting[];
  env?: Environment;
}): Promise<TracerCheck[]> {
  const { file, notify = [], env = {} } = options;
  const found = [check("traces", () => checkFile(file))];
  for (const setting of notify) {
    const describe = () =>
      readNotifyTargets([setting], env)
        .map(({ url }) => `sent to ${new URL(url).host}`)
        .join();
    found.push(check(`${setting.use} notifications`, describe));
  }
  const otlp = readOtlpSettings(env);
  if (otlp.kind === "on")
    found.push({ name: "OTLP export", status: "ok", detail: `sent to ${new URL(otlp.url).host}` });
  if (otlp.kind === "invalid")
    found.push({ name: "OTLP export", status: "warn", detail: `off, because ${otlp.problem}` });
  return found;
}

function checkFile(file: string): string {
  const verdict = withTraceFile(file, (db) => {
    const result = String(db.prepare("pragma quick_check(1)").get()?.quick_check);
    if (result !== "ok") throw new Error(result.replaceAll("\n", " "));
    return file;
  });
  return verdict ?? `none yet; they will be in ${file}`;
}

function check(name: string, describe: () => string): TracerCheck {
  try {
    return { name, status: "ok", detail: describe() };
  } catch (error) {
    return { name, status: "fail", detail: messageOf(error) };
  }
}
