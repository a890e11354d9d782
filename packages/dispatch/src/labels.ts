import type { RunView } from "@nightloom/runs";

/** The label that queues an issue. */
export const QUEUE_LABEL = "ready-for-agent";

const IN_PROGRESS = "agent:in-progress";
const BLOCKED = "agent:blocked";
export const FAILED = "agent:failed";

export const STATE_LABELS: string[] = [IN_PROGRESS, BLOCKED, FAILED];

/** The label that shows a run's state on its issue. */
export function stateLabel({ state, hasFailed }: RunView): string | undefined {
  if (state === "blocked") return BLOCKED;
  if (state === "draft") return hasFailed ? FAILED : BLOCKED;
  if (state === "failed") return FAILED;
  return ["queued", "running", "interrupted", "parked"].includes(state) ? IN_PROGRESS : undefined;
}

/** What follows `prefix:` in each label that has it. Labels arrive in lower case. */
export function labelValues(labels: readonly string[], prefix: string): string[] {
  const values = labels.flatMap((label) => {
    const [name, ...rest] = label.split(":");
    return name?.trim() === prefix && rest.length > 0 ? rest.join(":").trim() : [];
  });
  return [...new Set(values)];
}
