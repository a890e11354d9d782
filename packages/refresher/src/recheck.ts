import { type Bench, healthKeys, parsePool } from "@nightloom/pool-core";
import { readPoolText } from "./pool-file.ts";
import { allowanceFor, prepareScans } from "./prepare-scans.ts";
import { recordHealth } from "./record.ts";
import { type Repeating, repeat } from "./repeat.ts";
import { RECHECK_AFTER_MS } from "./schedule.ts";
import { readHealth, type Setting } from "./setting.ts";

/** A failed probe renews its bench, so the bench says when any process last tried. */
function isDue(bench: Bench | undefined, now: number): boolean {
  return bench?.by === "scan" && bench.until > now && now - bench.since >= RECHECK_AFTER_MS;
}

/** False after `pool refresh --no-retry`. */
async function wantsRechecks({ store }: Setting): Promise<boolean> {
  let wanted = true;
  await store.health.updateRefreshLog((log) => {
    wanted = log?.recheck ?? true;
    return undefined;
  });
  return wanted;
}

/**
 * For whatever serves a pool: probes the slots that a scan benched, every five minutes or sooner, until
 * `signal` aborts. It never scans, never writes the pool file and never rejects.
 */
export function keepRechecking(
  setting: Setting,
  options: Repeating & { onBack(model: string): void },
): Promise<void> {
  const { config, store } = setting;
  const triedAt = new Map<string, number>();
  return repeat(options, async () => {
    const health = await readHealth(setting);
    if (health.size === 0) return;
    const now = await store.now();
    const pool = parsePool(readPoolText(config.pool));
    const due = pool.slots
      .filter((slot) => isDue(health.get(healthKeys(slot).slot)?.bench, now))
      .map(({ model }) => model)
      .filter((model) => now - (triedAt.get(model) ?? 0) >= RECHECK_AFTER_MS);
    if (due.length === 0 || !(await wantsRechecks(setting))) return;

    for (const model of due) triedAt.set(model, now);
    const warnings: string[] = [];
    const probe = await prepareScans(setting, pool, await allowanceFor(setting), {
      signal: options.signal,
      onEvent: (event) => event.kind === "warning" && warnings.push(event.message),
    });
    const results = await probe(due, true);
    await recordHealth(setting, results);
    for (const { model, outcome } of results) if (outcome.kind === "answered") options.onBack(model);
    if (results.length < due.length && warnings.length > 0) throw new Error(warnings.join("; "));
  });
}
