import type { LabelChange } from "./issue.ts";

/** The one spelling by which labels are compared: `Priority: High` is `priority:high`. */
export function normalLabel(label: string): string {
  return label
    .split(":")
    .map((part) => part.trim())
    .join(":")
    .toLowerCase();
}

/** The labels after a change. Those that stay keep their order and spelling; adding wins over removing. */
export function changeLabels(labels: string[], { add = [], remove = [] }: LabelChange): string[] {
  const missing = new Map(add.map((label) => [normalLabel(label), label]));
  const removed = new Set(remove.map(normalLabel).filter((label) => !missing.has(label)));
  const kept = labels.filter((label) => !removed.has(normalLabel(label)));
  for (const label of kept) missing.delete(normalLabel(label));
  return [...kept, ...missing.values()];
}
