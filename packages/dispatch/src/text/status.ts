import { defuse } from "@nightloom/forge";
import { money } from "@nightloom/format";
import type { Run, RunView } from "@nightloom/runs";
import { bullets, code, paragraphs, quoted } from "./markdown.ts";
import { checkLine } from "./pull-request.ts";

const LONGEST_REASON = 8000;

/** The one comment that the conductor keeps up to date on an issue. */
export function statusComment(run: Run, shown: RunView, cost: number): string {
  const { chain, risk, declarations } = run.task;
  const facts = [
    run.pullRequest && `Pull request: ${run.pullRequest.url}`,
    shown.stack?.text,
    run.pullRequest?.note,
    `Chain ${code(chain.name)}, ${risk.risk} risk, ${money(cost)} spent.`,
    declarations.lane && `Lane: ${declarations.lane.files.map(code).join(", ")}`,
    ...(shown.state === "failed" ? run.work.checks.slice(-1).map(checkLine) : []),
    ...run.warnings,
  ];
  return defuse(
    paragraphs(
      `**Nightloom: ${shown.headline}**`,
      shown.reason && quoted(shown.reason.slice(0, LONGEST_REASON)),
      shown.wait,
      shown.advice,
      bullets(facts.filter((fact) => typeof fact === "string")),
    ),
  );
}

/** What a run that changed no file has to say. */
export function resultText({ notes, work }: Run): string {
  return paragraphs(...Object.values(notes), bullets(work.checks.map(checkLine)));
}

export function resultComment(run: Run): string | undefined {
  const text = resultText(run);
  return text ? `**Nightloom: ${run.task.chain.name}**\n\n${quoted(text)}` : undefined;
}
