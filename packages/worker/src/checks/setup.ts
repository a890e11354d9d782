import type { Ledger } from "../copy/ledger.ts";
import { affectsSetup } from "../copy/manifests.ts";
import type { Mirror } from "../git/mirror.ts";
import type { CommandOptions, CommandResult, Shell } from "./shell.ts";

type Parts = { ledger: Ledger; mirror: Mirror; shell: Shell; base: string | undefined };

/** With `once`, it runs whatever ran before, and what it makes is not relied on afterwards. */
export type SetupOptions = CommandOptions & { once?: boolean | undefined };

/** Runs `setup`, unless it has passed here and no manifest has changed since. */
export async function runSetup(
  { ledger, mirror, shell, base }: Parts,
  command: string,
  { once, ...limits }: SetupOptions = {},
): Promise<CommandResult | undefined> {
  const { head, tree, setups } = ledger.record;
  const { [command]: ranOn, ...others } = setups;
  if (!once && ranOn === tree) return undefined;
  if (!once && ranOn && !(await mirror.changes(ranOn, tree)).some(({ path }) => affectsSetup(path, command)))
    return undefined;
  if (ranOn) ledger.save({ setups: others });
  await ledger.handTo("setup");
  const result = await shell.run(command, { ...limits, trusted: head === base });
  if (result.passed && !once) ledger.save({ setups: { ...others, [command]: tree } });
  return result;
}
