import { type PoolLine, readLines } from "./parse-pool.ts";
import { type SlotSettings, SPARE_MARK } from "./slot.ts";

const STAMP = /^(# refreshed )\d{4}-\d\d-\d\d/;

/**
 * Rewrites a pool file so that it holds these slots. Every line that is already right stays byte for byte,
 * as do comments and lines with a problem. New slots go to the end of their section.
 * `date` (YYYY-MM-DD) updates the `# refreshed` line, which is added only along with another change.
 */
export function writePool(
  file: string,
  slots: readonly SlotSettings[],
  { date }: { date?: string } = {},
): string {
  const mark = file.startsWith("\uFEFF") ? "\uFEFF" : "";
  const end = /\r\n|\r|\n/.exec(file)?.[0] ?? "\n";
  const wanted = new Map(slots.map((slot) => [slot.model.toLowerCase(), slot]));
  const primary: string[] = [];
  const fallback: string[] = [];
  const next = { primary: -1, fallback: -1 };

  for (const line of readLines(file.slice(mark.length))) {
    const section = fallback.length > 0 || line.kind === "fallback" ? fallback : primary;
    section.push(...(line.kind === "slot" ? rewrite(line, wanted) : [line.text]));
    if (line.kind === "slot") next[section === primary ? "primary" : "fallback"] = section.length;
  }

  const added = (isFallback: boolean): string[] =>
    [...wanted.values()]
      .filter((slot) => Boolean(slot.fallback) === isFallback)
      .map((slot) => formatSlot(slot) + end);
  if (fallback.length === 0 && added(true).length > 0) fallback.push(`# --- fallback ---${end}`);
  const lines = [
    ...insert(primary, added(false), next.primary),
    ...insert(fallback, added(true), next.fallback),
  ].map((text, index, all) => (index < all.length - 1 && !/[\r\n]$/.test(text) ? text + end : text));

  if (!date) return mark + lines.join("");
  const stamped = lines.some((text) => STAMP.test(text));
  if (!stamped && mark + lines.join("") !== file) lines.unshift(`# refreshed ${date}${end}`);
  return mark + lines.map((text) => text.replace(STAMP, (_, start: string) => start + date)).join("");
}

function formatSlot(slot: SlotSettings): string {
  const { model, weight = 1, ceiling = weight, context, tpm, bucket, notify, spare } = slot;
  const keys = {
    ceil: ceiling === weight ? undefined : ceiling,
    c: context,
    tpm,
    b: bucket,
    notify: notify === undefined ? undefined : notify ? "on" : "off",
  };
  const words = Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}:${value}`,
  );
  return [model, ...(weight === 1 ? [] : [weight]), ...words, ...(spare ? [SPARE_MARK] : [])].join(" ");
}

/** What becomes of a slot's line. A slot that keeps its line is taken out of `wanted`. */
function rewrite({ text, slot }: PoolLine & { kind: "slot" }, wanted: Map<string, SlotSettings>): string[] {
  const name = slot.model.toLowerCase();
  const next = wanted.get(name);
  const words = slot.spare ? text : (text.split("#", 1)[0] ?? "");
  const rest = text.slice(words.trimEnd().length);
  if (!next || Boolean(next.fallback) !== slot.fallback)
    return rest.includes("#") ? [`# (slot removed) ${rest.trimStart()}`] : [];
  wanted.delete(name);
  return [formatSlot(next) === formatSlot(slot) ? text : formatSlot(next) + rest];
}

/** Puts new lines after a section's last slot, or else after its last line that is not blank. */
function insert(section: string[], added: string[], afterSlots: number): string[] {
  const at = afterSlots >= 0 ? afterSlots : section.findLastIndex((text) => text.trim()) + 1;
  return [...section.slice(0, at), ...added, ...section.slice(at)];
}
