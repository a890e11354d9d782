import { hash } from "node:crypto";
import { asText } from "../json.ts";

/** Renames the tool calls of a conversation that is read in order, and their results to match. */
export type CallIds = { call(id: unknown): string; result(id: unknown): string };

/**
 * Keeps an id that has the format and is new; some vendors count from zero in every reply.
 * A new name depends only on what came before it, so the prompt's cached prefix stays the same.
 */
export function renameCallIds(format: RegExp): CallIds {
  const used = new Map<string, number>();
  const unanswered = new Map<string, string[]>();
  return {
    call(given) {
      const id = asText(given);
      const uses = used.get(id) ?? 0;
      used.set(id, uses + 1);
      const name = uses === 0 && format.test(id) ? id : hash("sha1", `${uses} ${id}`).slice(0, 9);
      const names = unanswered.get(id);
      if (names) names.push(name);
      else unanswered.set(id, [name]);
      return name;
    },
    result: (given) => unanswered.get(asText(given))?.shift() ?? asText(given),
  };
}
