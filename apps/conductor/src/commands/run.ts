import { advice, money, printJson, UsageError } from "@nightloom/cli";
import { CONDUCTOR_LOCK, type Conducted, type Records, readWorked } from "@nightloom/dispatch";
import { takeLock } from "@nightloom/store";
import { openDaemonBoard } from "../board/open-board.ts";
import { conductHere } from "../conduct-here.ts";
import { openConductor } from "../open-conductor.ts";
import { progressPrinter } from "../print/progress.ts";
import { exitCodeOf, holdJson, runsTable } from "../print/runs.ts";
import { type Globals, readConfigWithRepos } from "../read-config.ts";

type Options = Globals & { once?: boolean; drain?: boolean; verbose?: boolean };

export async function run(options: Options): Promise<void> {
  const config = readConfigWithRepos(options);
  const report = progressPrinter(options.verbose);
  await using conductor = await openConductor(config, report);
  const lock = await takeLock(config.stateDir, CONDUCTOR_LOCK);
  if (lock.kind === "held") {
    const who = lock.holder ? `Another conductor (process ${lock.holder.pid})` : "Another conductor";
    throw new UsageError(
      `${who} is already running on ${config.stateDir}. Stop it first, or watch it with "conductor status".`,
    );
  }

  const mode = options.once ? "once" : options.drain ? "drain" : "daemon";
  const names = config.repos.map(({ name }) => name).join(", ");
  if (mode === "daemon") report({ level: "step", text: `Watching ${names}. Stop with Ctrl-C.` });
  await using _board = mode === "daemon" ? await openDaemonBoard(config, report) : undefined;
  const conducted = await conductHere(conductor, lock.holder, { mode }).finally(lock.release);
  // A daemon ends only when it is retired, and how its runs went is no fault of that.
  if (mode === "daemon") report({ level: "step", text: "Retired." });
  else await printWorked(conductor.site, conducted, options);
}

async function printWorked(
  records: Records,
  { worked, problems }: Conducted,
  { json }: Options,
): Promise<void> {
  const { runs, held, waiting, hasFailure } = await readWorked(records, worked);
  process.exitCode = hasFailure ? 1 : exitCodeOf(problems);
  if (json) return printJson({ runs, held: held.map(holdJson) });

  const why = advice('"conductor plan" says why.');
  if (runs.length === 0)
    return console.log(`Nothing was started.${waiting > 0 ? ` ${waiting} held; ${why}` : ""}`);
  const cost = money(runs.reduce((sum, run) => sum + run.cost, 0));
  console.log(
    `${runsTable(runs)}\n\nThese runs cost ${cost}.${waiting > 0 ? ` ${waiting} more held; ${why}` : ""}`,
  );
}
