import { resolve } from "node:path";
import { UsageError } from "@nightloom/cli";
import type { SavedChange } from "@nightloom/review";
import type { Project } from "./open-council.ts";

/** A configuration that was found in the checkout may be part of the change. Its commands are then the author's. */
export function refuseCommandsFromChange(
  { config, top }: Project,
  { material }: SavedChange,
  flags: { config?: string },
): void {
  const runsCommand = Object.values(config.providers ?? {}).some(({ apiKeyCommand }) => apiKeyCommand);
  if (flags.config !== undefined || !top || !runsCommand) return;
  const changed = [...material.files.map(({ path }) => path), ...(material.skipped ?? [])];
  const own = changed.find((path) => resolve(top, path) === config.file);
  if (!own) return;
  throw new UsageError(
    `${own} is part of the change under review, and its apiKeyCommand would run here; if you trust it, add --config ${config.file}`,
  );
}
