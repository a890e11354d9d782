import { oneLine, printJson } from "@nightloom/cli";
import { describePlace } from "@nightloom/council";
import { markFinding } from "../ledger-queries.ts";
import { findProject } from "../open-council.ts";

export async function mark(
  id: string,
  real: boolean,
  flags: { config?: string; json?: boolean },
): Promise<void> {
  const marked = await markFinding(await findProject(flags), id, real);
  if (flags.json) printJson(marked);
  else console.log(oneLine(`Marked ${marked.truth}: ${describePlace(marked)} ${marked.title}`));
}
