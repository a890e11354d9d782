import type { Failure, Progress, SavedReply } from "./ask.ts";
import { answerLooks, LOOK_LIMITS } from "./look.ts";
import { BYTES_PER_TOKEN, countTokens } from "./models.ts";
import { lookPrompt, type Prompt, repairPrompt } from "./prompts.ts";
import type { Read } from "./read-reply.ts";
import { readLooks } from "./replies.ts";
import type { SafeRepository } from "./repository.ts";
import { clip } from "./text.ts";

export type Question<T> = Prompt & {
  read: (text: string) => Read<T>;
  /** Flaws of an answer that can be used all the same. It is sent back once, and `combine` has the last word. */
  correction?: { find(value: T): Promise<string[]>; combine(first: T, second: T): T };
  part?: Progress["part"];
};

export type Result<T> =
  | { state: "clean" | "repaired"; value: T }
  | { state: "unstructured"; text: string; error: string }
  | { state: "dead"; failure: Failure };

/** One model, as a conversation needs it. */
export type Partner = {
  call(prompt: Prompt, turn: number, why: "asking" | "looking" | "repairing"): Promise<SavedReply | Failure>;
  repository: SafeRepository;
  contextTokens: number;
  replyTokens: number;
};

const MAX_REPAIRS = 2;

/** Asks one model until it answers: it may look at the repository, and its replies may need repair. */
export async function converse<T>(question: Question<T>, partner: Partner): Promise<Result<T>> {
  const talk = new Conversation(question, partner);
  const first = await talk.answer(MAX_REPAIRS);
  const { correction } = question;
  if (!("value" in first) || !correction) return first;
  const flaws = await correction.find(first.value);
  if (flaws.length === 0) return first;

  talk.sendBack(flaws);
  const second = await talk.answer(0);
  const value = "value" in second ? correction.combine(first.value, second.value) : first.value;
  return { state: "repaired", value };
}

class Conversation<T> {
  readonly #question: Question<T>;
  readonly #partner: Partner;
  /** The question, with all that the model has looked at. */
  #known: Prompt;
  #next: { prompt: Prompt; why: Parameters<Partner["call"]>[2] };
  #lastReply = "";
  #turn = 0;
  #looksLeft: number = LOOK_LIMITS.rounds;

  constructor(question: Question<T>, partner: Partner) {
    this.#question = question;
    this.#partner = partner;
    this.#known = question;
    this.#next = { prompt: question, why: "asking" };
  }

  async answer(maxRepairs: number): Promise<Result<T>> {
    let repairs = 0;
    for (;;) {
      const reply = await this.#partner.call(this.#next.prompt, ++this.#turn, this.#next.why);
      if ("cause" in reply) return { state: "dead", failure: reply };
      this.#lastReply = reply.text;
      const read = await this.#read(reply);
      if (read.kind === "looked") continue;
      if (read.kind === "read") return { state: repairs === 0 ? "clean" : "repaired", value: read.value };
      if (repairs++ === maxRepairs) return giveUp(reply, read.errors, this.#partner.replyTokens);
      this.sendBack(read.errors);
    }
  }

  sendBack(errors: string[]): void {
    const failing = clip(this.#lastReply, this.#partner.replyTokens * BYTES_PER_TOKEN);
    this.#next = { prompt: repairPrompt(this.#known, failing, errors), why: "repairing" };
  }

  async #read({ text, truncated }: SavedReply): Promise<Read<T> | { kind: "looked" }> {
    const { repository, contextTokens, replyTokens } = this.#partner;
    // However sound it looks, it may be a draft from thinking that never ended.
    if (truncated)
      return malformed(`it was cut off at ${replyTokens} tokens, thinking included; think and write less`);
    const looks = readLooks(text);
    if (!looks) return this.#question.read(text);
    if (this.#looksLeft === 0) {
      const read = this.#question.read(text);
      return read.kind === "read" ? read : malformed("it asks to look, but no looks are left");
    }

    // There must still be room for a failed reply and for the next one.
    const free = contextTokens - 2 * replyTokens - countTokens(this.#known.system + this.#known.prompt);
    const room = Math.max(0, Math.min(LOOK_LIMITS.tokens, free / 2)) * BYTES_PER_TOKEN;
    this.#known = lookPrompt(this.#known, await answerLooks(looks, repository, room), --this.#looksLeft);
    this.#next = { prompt: this.#known, why: "looking" };
    return { kind: "looked" };
  }
}

const malformed = (error: string): Read<never> => ({ kind: "malformed", errors: [error] });

/** What is made of a reply that no repair has mended. One with no text at all makes way for a fallback. */
function giveUp({ text, truncated }: SavedReply, errors: string[], tokens: number): Result<never> {
  const ranOut = `it ran out of its ${tokens} tokens; raise maxTokens, or have the model think less`;
  if (text.trim() !== "")
    return { state: "unstructured", text, error: truncated ? ranOut : errors.join("; ") };
  const message = truncated ? ranOut : "its replies were empty";
  return { state: "dead", failure: { kind: "failed", cause: "other", message } };
}
