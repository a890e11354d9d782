import type { Ledger } from "../copy/ledger.ts";
import { affectsSetup } from "../copy/manifests.ts";
import type { Mirror } from "../git/mirror.ts";
import type { CommandOptions, CommandResult, Shell } from "./shell.ts";

type Parts = { ledger: Ledger; mirror: Mirror; shell: Shell; base: string | undefined };

/** Runs `setup`, unless it has passed here and nothing that affects it has changed since. */
export async function runSetup(
  { ledger, mirror, shell, base }: Parts,
  command: string,
  limits: CommandOptions = {},
): Promise<CommandResult | undefined> {
  const { head, tree, setups } = ledger.record;
  const { [command]: ranOn, ...others } = setups;
  if (ranOn === tree) return undefined;
  if (ranOn && !(await mirror.changes(ranOn, tree)).some(({ path }) => affectsSetup(path, command)))
    return undefined;
  if (ranOn) ledger.save({ setups: others });
  await ledger.handTo("setup");
  const result = await shell.run(command, { ...limits, trusted: head === base });
  if (result.passed) ledger.save({ setups: { ...others, [command]: tree } });
  return result;
}
