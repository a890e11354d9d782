import type { Slot } from "./slot.ts";

type Fields = Partial<Omit<Slot, "model" | "fallback" | "spare">>;
type Mistake = { mistake: string };

const NUMBERS = new Map<string, { field: "ceiling" | "context" | "tpm"; example: number }>([
  ["ceil", { field: "ceiling", example: 8 }],
  ["c", { field: "context", example: 200_000 }],
  ["tpm", { field: "tpm", example: 60_000 }],
]);

const KEYS = "ceil:N, c:N, tpm:N, b:NAME and notify:on|off";

/** Reads the words of a slot's line, which has no comment and is not blank. */
export function readSlot(text: string, fallback: boolean): { slot: Slot } | Mistake {
  const [model = "", ...words] = text.replace(/(?<=\s(?:ceil|c|tpm|b|notify)) ?: +/gi, ":").split(/\s+/);
  const mistake = checkModel(model);
  if (mistake) return { mistake };

  const fields: Fields = {};
  for (const word of words) {
    const read = readWord(word);
    if ("mistake" in read) return read;
    const repeated = Object.keys(read).find((field) => field in fields);
    if (repeated) return { mistake: `${quote(word)} sets the ${repeated} a second time; keep one` };
    Object.assign(fields, read);
  }
  const weight = fields.weight ?? 1;
  return { slot: { model, weight, ceiling: weight, ...fields, fallback } };
}

/** Says why a name cannot stand at the start of a slot's line, if it cannot. */
export function checkModel(model: string): string | undefined {
  const slash = model.indexOf("/");
  if (/[^!-~]/.test(model)) return `${quote(model)} holds a character that is not plain ASCII; retype it`;
  if (model.startsWith("[")) return `${quote(model)} is not a section; the only one is [fallback]`;
  if (model.startsWith("@"))
    return `${quote(model)} is a tier; a slot is provider/model, and tiers are set outside this file`;
  const stray = /["'`,;]/.exec(model)?.[0];
  if (stray)
    return `${quote(model)} holds ${quote(stray)}; write provider/model bare, and spaces between the parts`;
  if (slash <= 0) return `${quote(model)} names no provider; write provider/model, as in ollama/qwen3:8b`;
  if (slash === model.length - 1) return `${quote(model)} names no model; write provider/model`;
  if (/[*?#]/.test(model)) return `${quote(model)} is a pattern; a slot names one model`;
  return undefined;
}

function readWord(word: string): Fields | Mistake {
  const colon = word.indexOf(":");
  if (colon < 0 || word.slice(0, colon).includes("/")) {
    const weight = readCount(word);
    if (weight) return { weight };
    if (word.includes("/")) return { mistake: `${quote(word)} is a second model; give it a line of its own` };
    return { mistake: `${quote(word)} is not a weight; write a whole number from 1, or one of ${KEYS}` };
  }
  const key = word.slice(0, colon).toLowerCase();
  const value = word.slice(colon + 1).toLowerCase();
  const number = NUMBERS.get(key);
  if (number) {
    const count = readCount(value);
    if (count) return { [number.field]: count };
    return { mistake: `${quote(word)} is not a whole number from 1; write ${key}:${number.example}` };
  }
  if (key === "b") {
    return value ? { bucket: word.slice(colon + 1) } : { mistake: `"b:" names no bucket; write b:NAME` };
  }
  if (key === "notify") {
    if (value === "on" || value === "off") return { notify: value === "on" };
    return { mistake: `${quote(word)} is neither on nor off; write notify:on or notify:off` };
  }
  return { mistake: `${quote(word)} has an unknown key; the keys are ${KEYS}` };
}

function readCount(text: string): number | undefined {
  return /^\d{1,15}$/.test(text) && Number(text) > 0 ? Number(text) : undefined;
}

function quote(word: string): string {
  return JSON.stringify(word.length > 80 ? `${word.slice(0, 80)}…` : word);
}
