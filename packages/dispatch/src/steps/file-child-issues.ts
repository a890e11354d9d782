import { defuse } from "@nightloom/forge";
import { issueOf, type StepResult } from "@nightloom/runs";
import { childBody, readChildIssues } from "../text/child-issues.ts";
import type { Uses } from "./context.ts";

/** Files the issues that an agent split its task into, not yet queued. The step's note lists them. */
export async function fileChildIssues(
  { journal: { run }, repo, lease }: Uses<"journal" | "repo" | "lease">,
  said: string,
): Promise<StepResult> {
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

  const parent = issueOf(run);
  const labels = repo.tracker.unlabelled === repo.name ? [] : [`repo:${repo.name}`];
  const numbers: number[] = [];
  for (const [at, child] of read.issues.entries()) {
    const blockedBy = child.dependsOn.flatMap((place) => numbers[place - 1] ?? []);
    const body = childBody({ ...child, body: defuse(child.body) }, parent, blockedBy);
    const issue = { key: `${run.id}-${at}`, title: defuse(child.title), body, labels, parent, blockedBy };
    const { number } = await lease.write(repo.tracker.forge, (forge) => forge.createIssue(issue));
    numbers.push(number);
  }
  const list = read.issues.map(({ title }, at) => `- #${numbers[at]} ${title}`);
  return {
    kind: "agent-finished",
    note: `Split into these issues, which are not queued yet:\n\n${list.join("\n")}`,
  };
}
