import { defuse } from "@nightloom/forge";
import type { Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";
import { childBody, readChildIssues } from "../text/child-issues.ts";

/** Files the issues that an agent split its task into, not yet queued. Gives a list of them. */
export async function fileChildIssues(sitting: Sitting, said: string): Promise<string | Outcome> {
  const read = readChildIssues(said);
  if ("problem" in read) {
    const reason = `The agent's list of issues cannot be used: ${read.problem}`;
    return {
      kind: "rejected",
      by: "agent",
      reason,
      feedback: `${reason}\nEnd with the corrected JSON object.`,
    };
  }

  const { run, repo } = sitting;
  const parent = run.issue || undefined;
  const labels = repo.tracker.unlabelled === repo.name ? [] : [`repo:${repo.name}`];
  const numbers: number[] = [];
  for (const [at, child] of read.issues.entries()) {
    const blockedBy = child.dependsOn.flatMap((place) => numbers[place - 1] ?? []);
    const body = childBody({ ...child, body: defuse(child.body) }, parent, blockedBy);
    const issue = { key: `${run.id}-${at}`, title: defuse(child.title), body, labels, parent, blockedBy };
    numbers.push((await repo.tracker.forge.createIssue(issue)).number);
  }
  const list = read.issues.map(({ title }, at) => `- #${numbers[at]} ${title}`);
  return `Split into these issues, which are not queued yet:\n\n${list.join("\n")}`;
}
