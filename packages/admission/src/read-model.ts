import { excerpt, NOTHING, type Reading } from "./declarations.ts";
import type { Statement } from "./find-statements.ts";

const RIGHT_FORM = "Model: @TIER, Model: provider/model or Model: pool";

const POOL_OR_TIER = /^(?:pool|@[\p{L}\p{N}][\p{L}\p{N}_.-]*)(?::(?<level>\w+))?$/iu;
const LEVEL = /^(?:off|minimal|low|medium|high|xhigh)$/i;
// A slot's own name may hold colons, so only the pool can tell a last ":high" from a thinking level.
const SLOT = /^[a-z\d][\w.-]*\/[\w@~*][\w.:/@~*+-]*$/i;

function unwrap(value: string): string {
  const text = value.replace(/\.$/, "");
  return text.replace(/^(\*\*|__)(.+)\1$/, "$2").replace(/^`([^`]+)`$/, "$1");
}

/** Reads a line that holds exactly one selector. Anything else is prose, and declares nothing. */
export function readModel(
  { form, values: [value = ""] }: Statement,
  matches: (selector: string) => boolean,
): Reading<string> | undefined {
  const selector = unwrap(value);
  const named = POOL_OR_TIER.exec(selector);
  if (form !== "line" || NOTHING.test(selector) || !(named || SLOT.test(selector))) return undefined;
  const level = named?.groups?.level;
  if (level !== undefined && !LEVEL.test(level)) {
    return {
      problem: `":${excerpt(level)}" is not a thinking level. Write :off, :minimal, :low, :medium, :high or :xhigh`,
    };
  }
  if (matches(selector)) return { value: selector };
  return { problem: `"${excerpt(selector)}" matches no model in the pool. Write ${RIGHT_FORM}` };
}
