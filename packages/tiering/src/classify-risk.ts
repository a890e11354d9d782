import { checkText, checkTexts, wrong } from "./bad-input.ts";
import { countWords } from "./count-words.ts";

/** How much a task can go wrong, and so how strong a model it gets. */
export type Risk = "low" | "standard" | "high";

/** What a risk is judged from. */
export type Task = {
  prompt: string;
  /** The kind of work, such as "document" or "refine". */
  chain?: string;
  /** The weight of a kind of your own: -1 for light work, 1 for heavy. */
  chainWeight?: number;
  labels?: readonly string[];
  /** The `sensitive` glob that the task's lane touches, if there is one. */
  sensitive?: string;
};

/** What went into a risk. */
export type Signals = {
  chainWeight: number;
  words: number;
  promptWeight: number;
  sum: number;
  /** Each signal that counted, as a phrase for a person. */
  reasons: string[];
};

/** The weight of every built-in chain. */
const CHAIN_WEIGHTS: ReadonlyMap<string, number> = new Map([
  ["scout", -1],
  ["prompt", -1],
  ["document", -1],
  ["quality", -1],
  ["plan", 0],
  ["build", 0],
  ["test", 0],
  ["review", 0],
  ["plan-build", 0],
  ["build-test", 0],
  ["build-review", 0],
  ["build-test-review", 0],
  ["verified", 0],
  ["plan-build-test", 0],
  ["verified", 0],
  ["simple-sdlc", 1],
  ["plan-build-test-quality", 1],
  ["refine", 1],
]);

const SHORT_PROMPT = 60;
const LONG_PROMPT = 400;

function weighPrompt(words: number): number {
  if (words <= SHORT_PROMPT) return -1;
  return words >= LONG_PROMPT ? 1 : 0;
}

const signed = (weight: number): string => (weight > 0 ? `+${weight}` : `${weight}`);

/** Judges a task's risk from its chain, its length, its labels and its lane. It asks no model. */
export function classifyRisk(task: Task): { risk: Risk; signals: Signals } {
  checkText("prompt", task?.prompt);
  checkTexts("labels", task.labels ?? []);
  if (task.sensitive !== undefined) checkText("sensitive", task.sensitive);
  const chainWeight = task.chainWeight ?? CHAIN_WEIGHTS.get(task.chain ?? "") ?? 0;
  if (!Number.isFinite(chainWeight)) wrong("chainWeight", chainWeight, "a number");
  const kind = task.chain === undefined ? "its kind" : `chain ${task.chain}`;
  const words = countWords(task.prompt);
  const promptWeight = weighPrompt(words);
  const sum = chainWeight + promptWeight;
  const overrides = [
    ...(task.labels?.some((label) => /^risk:\s*high$/i.test(label)) ? ["label risk:high"] : []),
    ...(task.sensitive === undefined ? [] : [`lane touches sensitive ${task.sensitive}`]),
  ];
  const reasons = [
    ...(task.chain === undefined && chainWeight === 0 ? [] : [`${kind} (${signed(chainWeight)})`]),
    `${words} ${words === 1 ? "word" : "words"} (${signed(promptWeight)})`,
    ...overrides,
  ];
  const signals = { chainWeight, words, promptWeight, sum, reasons };
  if (overrides.length > 0 || promptWeight > 0 || sum >= 1) return { risk: "high", signals };
  return { risk: sum <= -2 ? "low" : "standard", signals };
}
