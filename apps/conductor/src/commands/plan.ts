import { oneLine, paint, printable, printJson, warn } from "@nightloom/cli";
import { planPass, QUEUE_LABEL } from "@nightloom/dispatch";
import { readLiveness } from "../liveness.ts";
import { type Globals, openSite, readConfig, requireRepos } from "../open-site.ts";
import { approachLines } from "../print/approach.ts";
import { nameOf } from "../print/progress.ts";
import { holdJson } from "../print/runs.ts";

export async function plan(options: Globals): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  await using site = await openSite(config, { readOnly: true });
  const { isAt, fleet } = await readLiveness(config, site.store);
  const fleetWorkers = fleet.length > 0 ? fleet.reduce((sum, { workers }) => sum + workers, 0) : undefined;
  const { admitted, held, outlook, problems } = await planPass(site, isAt, fleetWorkers);

  for (const { message } of problems) warn(message);
  const unread = problems.flatMap(({ error }) => error ?? []);
  if (unread.length > 0) process.exitCode = unread.some(({ badInput }) => badInput) ? 2 : 3;
  if (options.json) {
    return printJson({
      admitted: admitted.map(({ approach, ...issue }) => ({ ...issue, ...approach })),
      held: held.map(({ approach, ...hold }) => ({ ...holdJson(hold), ...approach })),
      outlook,
      problems: problems.map(({ message }) => message),
    });
  }

  const heading = (issue: { repo: string; issue: number; title: string }): string =>
    `${paint("bold", nameOf(issue))} ${oneLine(issue.title, 90)}`;
  for (const issue of admitted) {
    console.log(`${paint("green", issue.resumes ? "goes on" : "starts")} ${heading(issue)}`);
    console.log([...(issue.approach ? approachLines(issue.approach) : []), ""].join("\n"));
  }
  for (const hold of held)
    console.log(`${paint("yellow", "held")} ${heading(hold)}\n  ${hold.reason}: ${oneLine(hold.detail)}\n`);
  if (admitted.length + held.length > 0) console.log(printable(outlook.summary.join("\n")));
  else if (unread.length === 0)
    console.log(`No issue is queued. Give one the label ${QUEUE_LABEL}, or run "conductor queue NUMBER".`);
}
