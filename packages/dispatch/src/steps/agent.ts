import { type AgentStep, commitsOf, type StepResult, type TurnEnding, writes } from "@nightloom/runs";
import type { WorkingCopy } from "@nightloom/worker";
import { readReplies } from "../text/review-round.ts";
import { buildCandidates, wantsCandidates } from "./build-candidates.ts";
import type { Uses } from "./context.ts";
import { fileChildIssues } from "./file-child-issues.ts";
import { hearLastComments } from "./gather-brief.ts";
import { requireFinished, type TurnContext, takeTurn } from "./take-turn.ts";

const LONGEST_NOTE = 30_000;

/** Lets an agent work, keeps what it wrote, and holds the result to the step's gate. */
export async function agentStep(context: TurnContext & Uses<"lease">, step: AgentStep): Promise<StepResult> {
  const { journal, repo, workspace } = context;
  const { copy } = await workspace.readyCopy();
  const hasCandidates = wantsCandidates(journal.run, step, repo.settings);
  const turn = requireFinished(
    hasCandidates ? await buildCandidates(context, step) : await workAlone(context, copy, step),
  );
  if (turn.kind !== "finished") return turn;

  const { agenda, work, used } = journal.run;
  const { text: said, declined, noTestNeeded } = turn;
  const note = readReplies(said).rest.slice(0, LONGEST_NOTE);
  // Once a check or the council has sent a follow-up back, changing nothing is no answer.
  if (agenda.followUp && work.head === work.pushed && used.attempts === 0)
    return { kind: "left-unchanged", said: note || [...readReplies(said).replies.values()].join(" ") };
  const isLastTurn = declined !== undefined || !agenda.todo.slice(1).some((later) => "gate" in later);
  const endsInWords = isLastTurn && work.files.length === 0 && !agenda.followUp && !hasCandidates;
  if (endsInWords && (declined || step.gate !== "change") && (await hearLastComments(context)))
    return { kind: "again", reason: "A comment came during its last turn, so it takes another." };
  if (declined && work.files.length === 0 && !agenda.followUp)
    return { kind: "answered", reason: `No change is needed: ${declined.reason}`, note };
  const lacking = lacks(step, said, work.files);
  if (lacking) return { kind: "rejected", by: "agent", ...lacking };
  if (step.gate === "issues") return fileChildIssues(context, said);
  return { kind: "agent-finished", note, noTestNeeded };
}

async function workAlone(
  context: TurnContext,
  copy: WorkingCopy,
  step: AgentStep,
): Promise<TurnEnding | StepResult> {
  const { journal, workspace } = context;
  const turn = await takeTurn(context, copy, step);
  if (writes(step)) {
    const commit = await workspace.commit(await copy.capture());
    if (commit) await journal.record({ kind: "committed", commit });
  } else await copy.reset(commitsOf(journal.run).head);
  return turn;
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
        "You ended without changing any file, so the task is not done. Make the change in the working copy, or say why none is needed.",
    };
  }
  if (gate === "change" || said.trim() || (gate === "anything" && files.length > 0)) return undefined;
  return {
    reason: "The agent ended without a word.",
    feedback: "You ended without an answer. Give it as your last message.",
  };
}
