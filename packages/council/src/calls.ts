import type { Answer, Ask, Failure, Progress, SavedReplies, SavedReply } from "./ask.ts";
import { Budget } from "./budget.ts";
import { checkAnswer } from "./check-options.ts";
import { converse, type Question, type Result } from "./converse.ts";
import { contextOf, countTokens, type Model, priceOf, replyTokens, type Seat } from "./models.ts";
import { type Degradation, SEAT_STATES, type Stint } from "./outcome.ts";
import type { Prompt } from "./prompts.ts";
import { guardRepository, type Repository, type SafeRepository } from "./repository.ts";
import { digest, money } from "./text.ts";

/** How a council reaches its models and the repository. */
export type CallOptions = {
  ask: Ask;
  /** US dollars for the whole review. Left out: no limit. */
  maxCost?: number;
  /** Lets models read and search files, and lets a finding name any of them. */
  repository?: Repository;
  saved?: SavedReplies;
  /** Ends the review early, as `undecided` with what it has so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  now?: () => number;
};

/** A seat or the chair during a review. `down` is set once no model is left to it. */
export type Speaker = Seat & { down?: Failure };

export type Response<T> = Result<T> & { model: Model };

const INTERRUPTED: Failure = { kind: "failed", cause: "interrupted", message: "the review was interrupted" };

/** The calls of one review: within budget, down fallback chains, and never paid for twice. */
export class Calls {
  readonly budget: Budget;
  readonly repository: SafeRepository;
  readonly degradations: Degradation[] = [];
  readonly stints: Stint[] = [];
  readonly failures: Failure[] = [];
  /** Every model that holds or has held a place. */
  readonly taken = new Set<string>();
  readonly #options: CallOptions;
  readonly #maxTokens?: number;
  #isClosed = false;

  constructor(options: CallOptions, maxTokens?: number) {
    this.#options = options;
    this.#maxTokens = maxTokens;
    this.budget = new Budget(options.maxCost);
    this.repository = guardRepository(options.repository, (message) => this.note("record", message));
  }

  /** After an error, the seats that are still at work must spend no more. */
  close(): void {
    this.#isClosed = true;
  }

  seat(seat: Seat): Speaker {
    this.taken.add(seat.model.id);
    return { ...seat };
  }

  note(kind: Degradation["kind"], message: string): void {
    if (!this.degradations.some((each) => each.message === message))
      this.degradations.push({ kind, message });
  }

  async put<T>(speaker: Speaker, question: Question<T>): Promise<Response<T>> {
    this.#resumeSubstitution(speaker, question);
    let response: Response<T>;
    let model: Model;
    do {
      model = speaker.model;
      response = speaker.down
        ? { state: "dead", failure: speaker.down, model }
        : await this.#converse(speaker, question);
      this.#grade(speaker, model, response);
    } while (response.state === "dead" && this.#substitute(speaker, model, response.failure, question));

    const detail =
      "value" in response ? undefined : "error" in response ? response.error : response.failure.message;
    if (response.state === "dead") this.failures.push(response.failure);
    this.#options.onProgress?.({
      ...placeOf(speaker, question),
      kind: "done",
      state: response.state,
      detail,
    });
    if (detail && !this.#options.signal?.aborted) {
      const refused = response.state === "dead" && response.failure.cause === "budget";
      const why = response.state === "dead" ? detail : `its reply could not be read: ${detail}`;
      this.note(refused ? "refusal" : "failed-seat", `${nameOf(speaker)} gave no ${question.stage}: ${why}`);
    }
    return response;
  }

  async #converse<T>(speaker: Speaker, question: Question<T>): Promise<Response<T>> {
    const { model } = speaker;
    const result = await converse(question, {
      call: (prompt, turn, kind) => {
        this.#options.onProgress?.({ ...placeOf(speaker, question), kind });
        return this.#call(speaker, model, prompt, turn);
      },
      repository: this.repository,
      contextTokens: contextOf(model),
      replyTokens: replyTokens(model, this.#maxTokens),
    });
    return { ...result, model };
  }

  async #call(speaker: Speaker, model: Model, request: Prompt, turn: number): Promise<SavedReply | Failure> {
    const { saved, now = Date.now } = this.#options;
    const { system, prompt } = request;
    const maxTokens = replyTokens(model, this.#maxTokens);
    const priced = model.price && priceOf(model, countTokens(system + prompt), maxTokens);
    const key = keyOf(speaker, model, request, turn);
    const kept = saved?.get(key);
    if (kept) {
      this.budget.charge(model.id, priced, kept.cost);
      this.#charge(speaker, model, kept.cost, kept.ms);
      return kept;
    }

    const settle = await this.budget.reserve(model.id, priced);
    if (!settle) {
      const most = this.budget.expect(model.id, priced);
      const message = `the call could cost ${most > 0 ? `${money(most)}, ` : ""}more than is left of maxCost`;
      return { kind: "failed", cause: "budget", message };
    }
    const started = now();
    const answer = await this.#ask(model, request, maxTokens);
    const ms = now() - started;
    checkAnswer(answer, model.id);
    settle(answer.cost);
    this.#charge(speaker, model, answer.cost ?? 0, ms);
    if (answer.kind === "failed") return answer;
    const reply = { text: answer.text ?? "", cost: answer.cost, truncated: answer.truncated, ms };
    await saved?.set(key, reply, { system, prompt });
    return reply;
  }

  async #ask({ id, thinking }: Model, { stage, system, prompt }: Prompt, maxTokens: number): Promise<Answer> {
    const { ask, signal } = this.#options;
    if (signal?.aborted || this.#isClosed) return INTERRUPTED;
    let answer: Answer;
    try {
      answer = await ask({ model: id, thinking, stage, system, prompt, maxTokens, signal });
    } catch (error) {
      answer = {
        kind: "failed",
        cause: "other",
        message: error instanceof Error ? error.message : String(error),
      };
    }
    return signal?.aborted && answer?.kind === "failed" ? { ...INTERRUPTED, cost: answer.cost } : answer;
  }

  #stintOf({ id }: Speaker, model: Model): Stint | undefined {
    return this.stints.find((stint) => stint.seat === id && stint.model === model.id);
  }

  #charge(speaker: Speaker, model: Model, cost: number, ms: number): void {
    const stint = this.#stintOf(speaker, model);
    if (stint) Object.assign(stint, { cost: stint.cost + cost, ms: stint.ms + ms, calls: stint.calls + 1 });
    else this.stints.push({ seat: speaker.id, model: model.id, state: "clean", cost, ms, calls: 1 });
  }

  #grade(speaker: Speaker, model: Model, response: Response<unknown>): void {
    if (isRefused(response)) return;
    const stint = this.#stintOf(speaker, model);
    if (stint && SEAT_STATES.indexOf(response.state) > SEAT_STATES.indexOf(stint.state))
      stint.state = response.state;
  }

  /** Whether the speaker has another model to try. */
  #substitute(speaker: Speaker, failed: Model, failure: Failure, question: Question<unknown>): boolean {
    if (speaker.down || !isModelsFault(failure)) return false;
    // Its request about another part has moved the seat already.
    if (speaker.model !== failed) return true;
    const needed = countTokens(question.system + question.prompt);
    const next = this.#spares(speaker).find(
      (model) => needed + replyTokens(model, this.#maxTokens) <= contextOf(model),
    );
    if (next) this.#move(speaker, next, failure.message, question);
    else speaker.down = failure;
    return next !== undefined;
  }

  /** If a substitute answered this question in an earlier try, asking the first model again would pay twice. */
  #resumeSubstitution(speaker: Speaker, question: Question<unknown>): void {
    const { saved } = this.#options;
    const answered = this.#spares(speaker).findLast((model) =>
      saved?.get(keyOf(speaker, model, question, 1)),
    );
    if (answered) this.#move(speaker, answered, "it failed before the review was resumed", question);
  }

  #spares(speaker: Speaker): Model[] {
    return (speaker.fallbacks ?? []).filter((model) => !this.taken.has(model.id));
  }

  #move(speaker: Speaker, model: Model, reason: string, question: Question<unknown>): void {
    this.note("substitution", `${model.id} took over from ${nameOf(speaker)}: ${reason}`);
    this.taken.add(model.id);
    speaker.model = model;
    this.#options.onProgress?.({ ...placeOf(speaker, question), kind: "substituted", reason });
  }
}

const isModelsFault = ({ cause }: Failure): boolean => cause === "outage" || cause === "other";

/** Whether the budget or an interruption stopped the call, which says nothing about the model. */
export const isRefused = (response: Response<unknown>): boolean =>
  response.state === "dead" && !isModelsFault(response.failure);

const nameOf = ({ id, model }: Speaker): string => `${model.id} (${id})`;

function keyOf({ id }: Speaker, model: Model, { stage, system, prompt }: Prompt, turn: number): string {
  return `${stage} ${model.id} ${id} ${turn} ${digest(system, prompt).slice(0, 32)}`;
}

function placeOf({ id, model }: Speaker, { stage, part }: Question<unknown>) {
  return { stage, part, seat: id, model: model.id };
}
