/** The label that queues an issue. */
export const QUEUE_LABEL = "ready-for-agent";

export const IN_PROGRESS = "agent:in-progress";
export const BLOCKED = "agent:blocked";
export const FAILED = "agent:failed";

/** What follows `prefix:` in each label that has it. Labels arrive in lower case. */
export function labelValues(labels: readonly string[], prefix: string): string[] {
  const values = labels.flatMap((label) => {
    const [name, ...rest] = label.split(":");
    return name?.trim() === prefix && rest.length > 0 ? rest.join(":").trim() : [];
  });
  return [...new Set(values)];
}
