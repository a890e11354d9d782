import type { CopyState } from "../copy/copy-state.ts";
import { affectsSetup } from "../copy/manifests.ts";
import type { Mirror } from "../git/mirror.ts";
import type { CommandOptions, CommandResult, Shell } from "./shell.ts";

type Parts = { state: CopyState; mirror: Mirror; shell: Shell; base: string | undefined };

/** Runs `setup`, unless it has passed here and nothing that affects it has changed since. */
export async function runSetup(
  { state, mirror, shell, base }: Parts,
  command: string,
  limits: CommandOptions = {},
): Promise<CommandResult | undefined> {
  const { head, tree, setups } = state.record;
  const { [command]: ranOn, ...others } = setups;
  if (ranOn === tree) return undefined;
  if (ranOn && !(await mirror.changes(ranOn, tree)).some(({ path }) => affectsSetup(path, command)))
    return undefined;
  if (ranOn) state.save({ setups: others });
  await state.handTo("setup");
  const result = await shell.run(command, { ...limits, trusted: head === base });
  if (result.passed) state.save({ setups: { ...others, [command]: tree } });
  return result;
}
