import { isWithin } from "../process/paths.ts";

/**
 * What a command may do with a path and all below it, unless a deeper rule says otherwise.
 * `scratch` puts an empty folder there, which goes when the command ends.
 * `source` is where it lies on the machine, if not at `path`.
 */
export type Mount = { path: string; access: "none" | "read" | "write" | "scratch"; source?: string };

/** Puts rules in the order to mount them, without those that change nothing. At one path, the last wins. */
export function planMounts(rules: Mount[]): Mount[] {
  const byPath = new Map(rules.map((rule) => [rule.path, rule]));
  const plan: Mount[] = [];
  for (const rule of [...byPath.values()].sort((a, b) => a.path.length - b.path.length)) {
    if (accessTo(rule.path, plan) !== rule.access) plan.push(rule);
  }
  return plan;
}

/** What a plan allows at a path. What it does not name is hidden. */
export function accessTo(path: string, plan: Mount[]): Mount["access"] {
  return plan.findLast((mount) => isWithin(path, mount.path))?.access ?? "none";
}

/** Whether a command sees the machine's own file at a path. */
export function isShown(path: string, plan: Mount[]): boolean {
  return ["read", "write"].includes(accessTo(path, plan));
}
