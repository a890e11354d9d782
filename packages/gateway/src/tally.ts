import type { Call, Grant, GrantOptions, GrantRefusal } from "./grant.ts";

/** What has happened under one grant. `record` also tells the grant's owner. */
export type Tally = Pick<Grant, "spent" | "models" | "refusal"> & {
  record(call: Call, refusal: GrantRefusal | undefined): void;
};

export function startTally({ onCall, onRefusal }: GrantOptions): Tally {
  const models = new Set<string>();
  let spent = 0;
  let latest: { refusal: GrantRefusal; at: number } | undefined;
  return {
    spent: () => spent,
    models: () => [...models],
    refusal: () => latest?.refusal,
    record(call, refusal) {
      spent += call.cost;
      if (call.outcome === "answered" && call.model) {
        models.add(call.model);
        if (latest && call.startedAt >= latest.at) latest = undefined;
      }
      if (refusal) latest = { refusal, at: call.endedAt };
      onCall?.(call);
      if (refusal) onRefusal?.(refusal);
    },
  };
}
