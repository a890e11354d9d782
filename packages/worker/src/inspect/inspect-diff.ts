import { parseDiff } from "@nightloom/git";
import { redactor, secretForms } from "../process/output.ts";
import type { Inspection } from "./inspect-change.ts";
import { createKeyScanner } from "./scan-keys.ts";
import { deletedTests, type Notice, skippedTests } from "./weakened-tests.ts";

/** `inspectChange`, for a caller that has only a diff. */
export function inspectDiff(diff: string, { secrets = [] }: { secrets?: string[] } = {}): Inspection {
  const files = parseDiff(diff);
  const safe = (notice: Notice): Notice => ({ ...notice, detail: redactor(secrets)(notice.detail) });
  const keys = files.flatMap(({ path, lines }) => {
    const scanner = createKeyScanner(secretForms(secrets));
    for (const { kind, text } of lines) if (kind === "add") scanner.add(Buffer.from(`${text}\n`));
    return [...scanner.end().values()].map(({ detail }) => ({ path, detail }));
  });
  return {
    deletedTests: deletedTests(files).map(safe),
    skippedTests: skippedTests(files).map(safe),
    keys,
    held: [],
  };
}
