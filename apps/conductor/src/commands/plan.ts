import { advice, oneLine, paint, printable, printJson, warn } from "@nightloom/cli";
import { planPass, QUEUE_LABEL } from "@nightloom/dispatch";
import { type JobName, nameOf } from "@nightloom/runs";
import { openSite } from "../open-site.ts";
import { approachLines } from "../print/approach.ts";
import { exitCodeOf, holdJson, jobJson } from "../print/runs.ts";
import { type Globals, readConfigWithRepos } from "../read-config.ts";

export async function plan(options: Globals): Promise<void> {
  await using site = await openSite(readConfigWithRepos(options), { readOnly: true });
  const { admitted, held, outlook, problems } = await planPass(site);

  for (const { message } of problems) warn(message);
  process.exitCode = exitCodeOf(problems);
  if (options.json) {
    return printJson({
      admitted: admitted.map(({ approach, ...issue }) => ({ ...issue, ...jobJson(issue), ...approach })),
      held: held.map(({ approach, ...hold }) => ({ ...holdJson(hold), ...approach })),
      outlook,
      problems: problems.map(({ message }) => message),
    });
  }

  const heading = (issue: JobName & { title: string }): string =>
    `${paint("bold", nameOf(issue))} ${oneLine(issue.title, 90)}`;
  for (const issue of admitted) {
    console.log(`${paint("green", issue.resumes ? "goes on" : "starts")} ${heading(issue)}`);
    if (issue.stack) console.log(`  ${issue.stack.text}`);
    console.log([...(issue.approach ? approachLines(issue.approach) : []), ""].join("\n"));
  }
  for (const hold of held)
    console.log(`${paint("yellow", "held")} ${heading(hold)}\n  ${hold.reason}: ${oneLine(hold.detail)}\n`);
  if (admitted.length + held.length > 0) console.log(printable(outlook.summary.join("\n")));
  else if (!process.exitCode)
    console.log(
      advice(`No issue is queued. Give one the label ${QUEUE_LABEL}, or run "conductor queue NUMBER".`),
    );
}
