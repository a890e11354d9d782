import type { CommandResult, WorkingCopy } from "@nightloom/worker";
import { Interruption } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";

/** Runs the repository's `setup` where it is due. Gives the result only of a failure. */
export async function runSetup(sitting: Sitting, copy: WorkingCopy): Promise<CommandResult | undefined> {
  for (const command of sitting.repo.settings.setup) {
    const result = await copy.setup(command, sitting.commandOptions);
    sitting.signal.throwIfAborted();
    if (result?.passed === false) {
      await sitting.throwIfExcused();
      return result;
    }
    if (result) sitting.say(`setup passed: ${command}`);
  }
  return undefined;
}

/** The run's working copy after `setup`. A failure that the run's own change may have caused is the caller's. */
export async function readyCopy(
  sitting: Sitting,
): Promise<{ copy: WorkingCopy; failure?: CommandResult | undefined }> {
  const copy = await sitting.copy();
  const failure = await runSetup(sitting, copy);
  if (failure && sitting.run.files.length === 0 && !sitting.run.turn) {
    const reason = `The setup command "${failure.command}" fails on the base, before any agent has worked. Mend it in nightloom.yaml.`;
    throw new Interruption({ kind: "broken", reason: `${reason}\n${failure.output.slice(-2000)}` });
  }
  return { copy, failure };
}
