import { type CommandResult, startWarm, type WarmStart, type WorkingCopy } from "@nightloom/worker";
import { warmFolder } from "../places.ts";
import { readsRunVariable } from "./host-commands.ts";
import { type RunOnMachine, sharedOptions } from "./open-copy.ts";

/** Starts a working copy from the warm copy of its base, where the settings allow it. */
export async function warmUp(
  here: RunOnMachine,
  { folder, commit }: { folder: string; commit: string },
  runSetup: (copy: WorkingCopy) => Promise<CommandResult | undefined>,
): Promise<WarmStart | { kind: "off" }> {
  const { warm, setup, before } = here.repo.settings;
  // After `before`, the result of `setup` may depend on the run.
  if (!warm || setup.length === 0 || before.length > 0) return { kind: "off" };
  const options = await sharedOptions(here, folder, commit);
  const { base } = options;
  if (base === undefined) return { kind: "off" };

  const start = await startWarm({
    ...options,
    base,
    store: warmFolder(here.machine.stateDir),
    commands: setup,
    async setUp(copy) {
      const own = setup.find((command) => readsRunVariable(command, copy.path));
      if (own) return { kind: "cold", reason: `"${own}" reads a variable that each run has for itself` };
      const failure = await runSetup(copy);
      return failure && { kind: "failed", failure };
    },
  });
  // The change may be what mends it.
  const mayPass = start.kind === "failed" && commit !== base;
  return mayPass ? { kind: "cold", reason: "setup fails on the base" } : start;
}
