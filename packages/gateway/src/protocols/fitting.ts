import { accessHeaders } from "./access-headers.ts";
import { errorMessage, isMalformedCall } from "./errors.ts";
import { markPrefix } from "./fit/cache-markers.ts";
import { learnFromRejection } from "./fit/learn-from-rejection.ts";
import { type Allowance, capUnder, learnAllowance } from "./fit/output-allowance.ts";
import { lowest, type Rules } from "./fit/rules.ts";
import { asText, type JsonObject } from "./json.ts";
import type { HttpHeaders, Target } from "./types.ts";
import type { Attempt } from "./upstream.ts";

/** Vendors name one fault at a time. */
const MOST_CORRECTIONS = 10;

type Fit = (body: JsonObject, target: Target, rules: Rules) => JsonObject;
type Given = { body: JsonObject; headers: HttpHeaders };
type Known = { rules: Rules; allowance: Allowance | undefined };
type Fitted = { body: JsonObject; headers: Record<string, string> };

/** A request in the form that its model is thought to accept, which each rejection may correct. */
export class Fitting {
  sent: Fitted;
  readonly #attempt: Attempt;
  readonly #fit: Fit;
  readonly #given: Given;
  readonly #model: string;
  readonly #lessons: string[] = [];
  #known: Known;

  constructor(attempt: Attempt, fit: Fit, given: Given) {
    const { target, rules, memory } = attempt;
    this.#attempt = attempt;
    this.#fit = fit;
    this.#given = given;
    this.#model = `${target.baseUrl} ${target.model}`;
    this.#known = { rules, allowance: memory.allowances.get(this.#model) };
    this.sent = this.#prepare(this.#known);
  }

  /** Changes the request as a rejection says. False if it names nothing that would make it another. */
  correct(status: number, errorBody: string): boolean {
    if (this.#lessons.length >= MOST_CORRECTIONS || isMalformedCall(errorBody)) return false;
    for (const known of this.#guesses(status, errorBody)) {
      const fitted = this.#prepare(known);
      if (JSON.stringify(fitted) === JSON.stringify(this.sent)) continue;
      this.#lessons.push(errorMessage(errorBody));
      this.#known = known;
      this.sent = fitted;
      return true;
    }
    return false;
  }

  /** Remembers what the corrections taught. */
  accepted(): void {
    if (this.#lessons.length === 0) return;
    const { memory, key, wire } = this.#attempt;
    const { rules, allowance } = this.#known;
    memory.rules.set(key, rules);
    if (allowance) memory.allowances.set(this.#model, allowance);
    for (const lesson of this.#lessons) {
      wire.warn?.(`The request was changed to suit the model, which said: ${lesson}`);
    }
  }

  #guesses(status: number, errorBody: string): Known[] {
    const known = this.#known;
    const allowance = learnAllowance(errorBody, this.sent.body, this.#attempt.request);
    if (allowance) return [{ ...known, allowance }];
    if (status !== 400 && status !== 422) return [];
    return learnFromRejection(errorBody, this.sent.body, known.rules).map((rules) => ({ ...known, rules }));
  }

  #prepare({ rules, allowance }: Known): Fitted {
    const { request, target } = this.#attempt;
    const { body, headers } = this.#given;
    const marked = request.cachedPrefix && rules.cacheMarkers ? markPrefix(body, request.cachedPrefix) : body;
    const keyed = rules.cacheKey ? { prompt_cache_key: request.conversation, ...marked } : marked;
    const outputCap = allowance && lowest(target.outputCap, capUnder(allowance, request, target));
    return {
      body: this.#fit(keyed, outputCap ? { ...target, outputCap } : target, rules),
      headers: headersFor(this.#attempt, headers, rules),
    };
  }
}

/** Of a client's headers, only those that choose features of Anthropic's API go on. */
function headersFor({ target, request }: Attempt, given: HttpHeaders, rules: Rules): Record<string, string> {
  const headers = accessHeaders(target);
  headers["content-type"] = "application/json";
  if (rules.sessionHeader) headers[rules.sessionHeader] = request.conversation;
  if (target.api !== "anthropic") return headers;
  if (given["anthropic-version"]) headers["anthropic-version"] = asText(given["anthropic-version"]);
  const betas = `${headers["anthropic-beta"] ?? ""},${rules.noBetas ? "" : asText(given["anthropic-beta"])}`
    .split(",")
    .filter((beta) => beta && !beta.trim().startsWith("oauth-"));
  if (betas.length > 0) headers["anthropic-beta"] = betas.join(",");
  return headers;
}
