import { type HoldRecord, nameOf } from "@nightloom/runs";
import type { Problem } from "../cluster/cluster.ts";
import type { Output } from "../site.ts";

/** Holds that only repeat what the issue's own run has said. */
const OWN_STATES = ["open-pull-request", "parked", "blocked", "done", "cancelled"];

/** Tells each hold and each problem when it is new, and not on every pass. */
export function announcer({
  report,
  tracer,
}: Output): (pass: { held: HoldRecord[]; problems: Problem[] }) => void {
  let told = new Set<string>();
  return ({ held, problems }) => {
    const now = new Set<string>();
    const isNew = (key: string): boolean => now.add(key) && !told.has(key);
    for (const { message } of problems.filter(({ message }) => isNew(message))) {
      report({ level: "warning", text: message });
      tracer.degraded("pass", message);
    }
    const fresh = held.filter(
      (hold) => !OWN_STATES.includes(hold.reason) && isNew(`${nameOf(hold)} ${hold.reason}`),
    );
    for (const { repo, issue, reason, detail } of fresh)
      report({ repo, issue, level: "step", text: `held (${reason}): ${detail}` });

    // Admission stops short of the budget, so the gateway may never see it reached.
    const costly = fresh.find(({ reason }) => reason === "budget");
    if (costly) {
      const title = `The day's budget holds ${nameOf(costly)}`;
      tracer.notify({ kind: "budget-reached", key: "day", title, text: costly.detail });
    }
    told = now;
  };
}
