import { printJson } from "@nightloom/cli";
import { readReport } from "@nightloom/dispatch";
import { openRecords } from "../open-records.ts";
import { reportPage } from "../print/report-page.ts";
import { holdJson } from "../print/runs.ts";
import { type Globals, readConfigOrWarn } from "../read-config.ts";
import { readSince } from "../read-since.ts";

export async function report(options: Globals & { since: string }): Promise<void> {
  await using records = await openRecords(readConfigOrWarn(options));
  const found = await readReport(records, readSince(options.since, await records.store.now()));
  if (!options.json) return console.log(reportPage(found));
  printJson({ ...found, since: new Date(found.since).toISOString(), held: found.held.map(holdJson) });
}
