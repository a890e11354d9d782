/** What a run works on: an issue, or a task from `conductor do` that has none. */
export type Subject = { kind: "issue"; number: number } | { kind: "task" };

/** What admission knows a piece of work by: its issue's number, or the id of a task's run. */
export type JobName = { repo: string; issue: number | string };

type Named = { id: string; repo: string; subject: Subject };

/** The number of a run's issue, if it has one. */
export function issueOf({ subject }: Pick<Named, "subject">): number | undefined {
  return subject.kind === "issue" ? subject.number : undefined;
}

export function jobOf(run: Named): JobName {
  return { repo: run.repo, issue: issueOf(run) ?? run.id };
}

/** How a person names a run or a job among all repositories: `shop#12`, or the id of a task. */
export function nameOf(named: Named | JobName): string {
  const { repo, issue } = "subject" in named ? jobOf(named) : named;
  return typeof issue === "number" ? `${repo}#${issue}` : issue;
}
