import { oneLine, paint, printJson } from "@nightloom/cli";
import { handleSignals } from "@nightloom/tracer";
import { examine, type Finding } from "../examine.ts";
import type { Globals } from "../open-site.ts";
import { quotedLines } from "../print/sections.ts";
import { hanging } from "../print/trace.ts";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;

export async function doctor(options: Globals): Promise<void> {
  const stopping = new AbortController();
  const examining = collect(options, stopping.signal);
  // An interrupted trial still stops its services and removes its working copy.
  const unhandle = handleSignals({
    onSignal: () => {
      stopping.abort();
      return examining;
    },
  });
  const checks = await examining;
  if (stopping.signal.aborted) return;
  unhandle();

  const count = (wanted: Finding["status"]): number =>
    checks.filter(({ status }) => status === wanted).length;
  const failed = checks.find(({ status }) => status === "fail");
  if (failed) process.exitCode = failed.name === "configuration" ? 2 : 1;
  if (options.json) return printJson({ ok: !failed, checks });
  const ready = count("warn") > 0 ? "Read the warnings before a night." : "Ready for a night.";
  const advice = failed ? 'Mend what failed, then run "conductor doctor" again.' : ready;
  console.log(`\n${count("ok")} ok, ${count("warn")} to look at, ${count("fail")} failed. ${advice}`);
}

async function collect(options: Globals, signal: AbortSignal): Promise<Finding[]> {
  const findings: Finding[] = [];
  const onCommand = (command: string): void =>
    console.error(paint("dim", `     running ${oneLine(command, 100)}`, process.stderr));
  for await (const finding of examine(options, { signal, onCommand })) {
    findings.push(finding);
    if (!options.json && !signal.aborted) console.log(findingLines(finding).join("\n     "));
  }
  return findings;
}

function findingLines({ repo, name, status, detail, output = "", remedy }: Finding): string[] {
  const subject = paint("bold", oneLine(repo ? `${repo}: ${name}` : name));
  return [
    `${paint(COLOURS[status], status.padEnd(4))} ${subject}: ${hanging(detail, 7)}`,
    ...quotedLines(output),
    ...(remedy ? [`to mend: ${hanging(remedy, 7)}`] : []),
  ];
}
