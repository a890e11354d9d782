import type { Answer, Call, GrantRefusal, Question } from "./grant.ts";
import type { Pass } from "./pass.ts";
import { questionBody, readAnswer, readRequest } from "./protocols/index.ts";
import { HangUp } from "./routing/hang-up.ts";

/** An answer, with what a gateway in another process needs for its own tally. */
export type Asked = { answer: Answer; call?: Call; refusal?: GrantRefusal };

/** Asks a question under a pass. */
export async function ask(pass: Pass, { signal, ...question }: Question): Promise<Asked> {
  const read = readRequest(
    "chat",
    questionBody({ ...question, model: question.model ?? pass.terms.selector }),
  );
  if (read.kind === "invalid") {
    return { answer: { kind: "failed", cause: "invalid", message: read.message, cost: 0 } };
  }

  const hangUp = new HangUp();
  const cancel = () => hangUp.abort();
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  const { ending, call } = await pass.serve(
    { ...read.request, cachedPrefix: question.cachedPrefix },
    "question",
    { hangUp },
  );
  signal?.removeEventListener("abort", cancel);

  const { cost, usage } = call;
  if (ending.kind === "answered") {
    return {
      call,
      answer: { kind: "answered", ...readAnswer(ending.body), model: ending.model, cost, usage },
    };
  }
  const { message } = ending;
  if (ending.kind === "refused") {
    const { refusal, until } = ending;
    return { call, refusal, answer: { kind: "failed", cause: refusal.kind, message, until, cost } };
  }
  return {
    call,
    answer: { kind: "failed", cause: ending.kind === "cut" ? "rejected" : ending.kind, message, cost },
  };
}
