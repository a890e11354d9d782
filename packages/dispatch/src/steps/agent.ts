import type { AgentStep } from "@nightloom/store";
import { writes } from "../chains/sequence.ts";
import { commitWork } from "../run/commit-work.ts";
import type { Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";
import { fileChildIssues } from "./refine.ts";
import { readyCopy } from "./set-up.ts";
import { takeTurn } from "./take-turn.ts";

const LONGEST_NOTE = 30_000;

/** Lets an agent work, keeps what it wrote, and holds the result to the step's gate. */
export async function agentStep(sitting: Sitting, step: AgentStep): Promise<Outcome> {
  const { copy } = await readyCopy(sitting);
  const said = await takeTurn(sitting, copy, step);
  if (writes(step)) await sitting.save(await commitWork(sitting, await copy.capture()));
  else await copy.reset(sitting.commits.head);
  if (typeof said !== "string") return said;

  const { run } = sitting;
  // Once a check or the council has sent a follow-up back, changing nothing is no answer.
  if (run.errand && run.head === run.pushed && run.used.attempts === 0) {
    const draft = run.reviews.at(-1)?.verdict === "undecided";
    const reason = `A follow-up changed nothing. The agent said: ${said}`;
    return {
      kind: "ended",
      ...(draft ? { state: "draft", cause: "undecided" } : { state: "done" }),
      reason,
      change: { feedback: undefined },
    };
  }
  const lacking = lacks(step, said, run.files);
  if (lacking) return { kind: "rejected", by: "agent", ...lacking };
  const note = step.gate === "issues" ? await fileChildIssues(sitting, said) : said.slice(0, LONGEST_NOTE);
  if (typeof note !== "string") return note;

  // The first account of a change describes it; later ones describe only a mend.
  const notes = {
    ...run.notes,
    [step.kind]: [writes(step) && run.notes[step.kind], note].filter(Boolean).join("\n\n"),
  };
  // What is wrong with kept work is for the step that can mend it.
  const feedback = writes(step) || run.files.length === 0 ? undefined : run.feedback;
  return { kind: "passed", change: { notes, feedback } };
}

function lacks(
  { gate }: AgentStep,
  said: string,
  files: string[],
): { reason: string; feedback: string } | undefined {
  if (gate === "change" && files.length === 0) {
    return {
      reason: "The agent said that it was done, but changed nothing.",
      feedback:
        "You ended without changing any file, so the task is not done. Make the change in the working copy.",
    };
  }
  if (gate === "change" || said.trim() || (gate === "anything" && files.length > 0)) return undefined;
  return {
    reason: "The agent ended without a word.",
    feedback: "You ended without an answer. Give it as your last message.",
  };
}
