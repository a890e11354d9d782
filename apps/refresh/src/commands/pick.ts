import { printJson } from "@nightloom/cli";
import { Picker, type Refusal } from "@nightloom/pool-core";
import { poolStatus } from "@nightloom/refresher";
import { type CommonFlags, readConfig, readSlots, withSetting } from "../open-setting.ts";
import { showUntil } from "../show-time.ts";

const NO_DECISION = 3;

export async function pick(selector: string, flags: CommonFlags & { tokens?: number }): Promise<void> {
  const config = readConfig(flags);
  const selected = readSlots(config, selector);
  const [slots, health, now] = await withSetting(config, "read", (setting) =>
    Promise.all([poolStatus(setting, selected), setting.store.health.read(), setting.store.now()]),
  );
  const choice = new Picker().claim({
    slots: slots.filter(({ problem }) => !problem),
    health,
    now,
    tokens: flags.tokens,
    otherLoad: new Map(slots.map(({ model, load }) => [model, load])),
  });
  if (choice.kind === "claimed") {
    return flags.json ? printJson({ model: choice.slot.model }) : console.log(choice.slot.model);
  }
  const reason = explain(choice, [...new Set(slots.flatMap(({ problem }) => problem ?? []))]);
  const until = "until" in choice && choice.until ? new Date(choice.until).toISOString() : undefined;
  if (flags.json) printJson({ model: null, reason, until });
  else console.error(`No slot is usable: ${reason}.`);
  process.exitCode = NO_DECISION;
}

function explain(refusal: Refusal, problems: string[]): string {
  switch (refusal.kind) {
    case "cooling":
      return `the first is back ${showUntil(refusal.until)}`;
    case "busy":
      return "each is full until a request ends";
    case "too-large":
      return `the roomiest takes ${refusal.largest} tokens`;
    case "none":
      return problems.join("; ");
  }
}
