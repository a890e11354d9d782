import type { CommandResult, WorkingCopy } from "@nightloom/worker";
import { Interruption } from "../run/outcome.ts";
import { openCopy, type Sitting } from "../run/sitting.ts";

const SLOW_MS = 5000;

/** Says what is being waited for, once that has taken long enough to look like a hang. */
export function whileWaiting<T>(sitting: Sitting, what: string, work: Promise<T>): Promise<T> {
  const timer = setTimeout(() => sitting.say(`${what} …`), SLOW_MS);
  return work.finally(() => clearTimeout(timer));
}

/** Runs the repository's `setup` where it is due. Gives the result only of a failure. */
async function runSetup(
  sitting: Sitting,
  copy: WorkingCopy,
  name: string,
): Promise<CommandResult | undefined> {
  for (const command of sitting.repo.settings.setup) {
    const result = await whileWaiting(
      sitting,
      `${name}: ${command}`,
      copy.setup(command, sitting.commandOptions),
    );
    sitting.signal.throwIfAborted();
    if (result?.passed === false) {
      await sitting.throwIfExcused();
      return result;
    }
    if (result) sitting.say(`${name} passed: ${command}`);
  }
  return undefined;
}

/** Lends a working copy of the base, to tell whose fault a failure is. Gives nothing when `setup` fails there. */
export async function onBase<T>(
  sitting: Sitting,
  use: (copy: WorkingCopy) => Promise<T>,
): Promise<T | undefined> {
  const copy = await openCopy(sitting, sitting.places.baseCopy, sitting.commits.base);
  try {
    return (await runSetup(sitting, copy, "setup on the base")) ? undefined : await use(copy);
  } finally {
    await copy.remove();
  }
}

/** The run's working copy after `setup`. A failure that the run's own change has caused is the caller's. */
export async function readyCopy(
  sitting: Sitting,
): Promise<{ copy: WorkingCopy; failure?: CommandResult | undefined }> {
  const copy = await sitting.copy();
  const failure = await runSetup(sitting, copy, "setup");
  if (!failure) return { copy };
  const { files, turn } = sitting.run;
  if ((files.length > 0 || turn) && (await onBase(sitting, async () => true))) return { copy, failure };
  const reason = `The setup command "${failure.command}" fails on the base, so no agent is at fault. Mend it in nightloom.yaml.`;
  throw new Interruption({ kind: "broken", reason: `${reason}\n${failure.output.slice(-2000)}` });
}
