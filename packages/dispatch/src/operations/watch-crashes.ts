// Finds out whether the last conductor here died of its own work, as when it ran out of memory. A kill from
// outside or a power cut is no run's fault.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Records } from "./records.ts";
import { amend } from "./steer.ts";

/** The runs that a conductor had, and how many processes the kernel had killed for memory by then. */
type Note = { runs: string[]; boot: string; memoryKills: number };

type CrashWatch = Disposable & {
  /** Notes the runs that this conductor has now. */
  note(runIds: string[]): void;
};

/** Node writes this when it runs out of heap, or meets an error that nothing catches. */
const REPORT_FILE = "crash-report.json";

const readIfThere = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

function noteOf(runs: string[]): Note {
  const memoryKills = Number(/^oom_kill (\d+)$/m.exec(readIfThere("/proc/vmstat"))?.[1] ?? 0);
  return { runs, boot: readIfThere("/proc/sys/kernel/random/boot_id"), memoryKills };
}

/** Counts the last conductor's crash against each run that it had, and watches for this one's. */
export async function watchCrashes(
  records: Pick<Records, "store" | "limits" | "stateDir">,
): Promise<CrashWatch> {
  const { stateDir, store } = records;
  const [noteFile, reportFile] = [join(stateDir, "at-work.json"), join(stateDir, REPORT_FILE)];
  const text = readIfThere(noteFile);
  const last: Note | undefined = text ? JSON.parse(text) : undefined;
  const now = noteOf([]);
  const hasReport = existsSync(reportFile);
  const hasCrashed = hasReport || (last?.boot === now.boot && last.memoryKills < now.memoryKills);
  // First, so that a second death in these lines cannot count the first one again.
  rmSync(noteFile, { force: true });
  if (hasReport) renameSync(reportFile, join(stateDir, `last-${REPORT_FILE}`));
  for (const id of hasCrashed ? (last?.runs ?? []) : [])
    if (await store.runs.get(id)) await amend(records, id, () => [{ kind: "crashed" }]);

  Object.assign(process.report, {
    directory: stateDir,
    filename: REPORT_FILE,
    excludeEnv: true,
    excludeNetwork: true,
    reportOnFatalError: true,
    reportOnUncaughtException: true,
  });
  return {
    note(runIds) {
      writeFileSync(`${noteFile}.new`, JSON.stringify(noteOf(runIds)));
      renameSync(`${noteFile}.new`, noteFile);
    },
    [Symbol.dispose]: () => rmSync(noteFile, { force: true }),
  };
}
