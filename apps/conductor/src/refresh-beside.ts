// The conductor's care of the pool.
import { keepPoolFresh, keepRechecking, type RefreshReport, refreshIfDue } from "@nightloom/refresher";
import type { Queue } from "@nightloom/store";
import type { OpenConductor } from "./open-conductor.ts";

const REFRESHED: Record<RefreshReport["kind"], string> = {
  written: "The pool was refreshed.",
  unchanged: "The pool was scanned, and stays as it is.",
  canary: "Every slot of the pool answers.",
  locked: "Another process is refreshing the pool.",
  refused: 'A refresh would have made the pool worse, so it was kept. "pool refresh --dry-run" shows why.',
  "dry-run": "The pool was scanned, and not written.",
};

/** With no schedule, still brings back the slots that a refresh benched. It never rejects. */
export function recheckBeside(
  { site: { config, store }, output: { report } }: OpenConductor,
  signal: AbortSignal,
): Promise<void> {
  return keepRechecking(
    { config, store, env: process.env },
    {
      signal,
      onBack: (model) => report({ level: "step", text: `${model} answers again.` }),
      onError: ({ message }) =>
        report({ level: "warning", text: `Benched slots could not be probed again: ${message}` }),
    },
  );
}

/** Refreshes on schedule until `signal` aborts. A fleet's schedule is in its queue. It never rejects. */
export function refreshBeside(
  { site: { config, store }, output: { report } }: OpenConductor,
  queue: Queue | undefined,
  signal: AbortSignal,
): Promise<void> {
  const setting = { config, store, env: process.env };
  const onReport = ({ kind }: RefreshReport): void =>
    report({ level: kind === "refused" ? "warning" : "step", text: REFRESHED[kind] });
  const onError = ({ message }: Error): void => {
    if (!signal.aborted) report({ level: "warning", text: `The pool could not be refreshed: ${message}` });
  };
  if (!queue) return keepPoolFresh(setting, { signal, onReport, onError });

  const refresh = () => refreshIfDue(setting, { signal }).then((done) => done && onReport(done), onError);
  return queue.everyMinute("nightloom-refreshes", refresh).catch(onError);
}
