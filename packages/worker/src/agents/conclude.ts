import type { Exit } from "../process/supervise.ts";
import type { Report } from "./adapter.ts";
import { shorten } from "./shorten.ts";
import { readStatements } from "./statements.ts";
import type { Ending, Finished } from "./turn.ts";

const MAX_SUMMARY = 8_000;
const MAX_TITLE = 200;

/** An agent's last word on how its turn went. */
export type Verdict = Extract<Report, { kind: "done" | "error" | "plan-limit" }>;

export type Evidence = {
  exit: Exit;
  verdict: Verdict | undefined;
  /** Its last message, or a command's output. */
  answer: string;
  /** The answer is its work, and is not cut to the size of a summary. */
  wholeAnswer: boolean;
  /** A command's summary is the end of its output, and an agent's keeps its start too. */
  isCommand: boolean;
  /** What it printed besides its structured output. */
  noise: string;
  /** With `login: own`, how to log in again. */
  loginRemedy: string | undefined;
};

/** Decides how a turn ended. A turn is finished only if the agent says so and its exit code agrees. */
export function conclude(evidence: Evidence): Ending {
  const { exit, verdict, noise, loginRemedy } = evidence;
  if (exit.kind === "stopped") return exit;
  if (verdict?.kind === "done" && exit.code === 0) return readAnswer(evidence);
  if (!verdict || verdict.kind === "done") {
    const how = exit.code === 0 ? "ended without a result" : `exited with code ${exit.code}`;
    return { kind: "failed", message: `The agent ${how}${noise ? `:\n${noise}` : "."}` };
  }
  const { message } = verdict;
  // Through the gateway, a limit or a refused token is the gateway's doing, and the caller knows why.
  if (loginRemedy && verdict.kind === "plan-limit") {
    return { kind: "plan-limit", message, ...(verdict.until && { until: verdict.until }) };
  }
  if (loginRemedy && verdict.kind === "error" && verdict.cause === "login") {
    return { kind: "unavailable", message: `The agent's login was refused (${message}): ${loginRemedy}.` };
  }
  return { kind: "failed", message: `The agent failed: ${message}` };
}

function readAnswer({ answer, wholeAnswer, isCommand }: Evidence): Ending {
  const { stated, rest } = readStatements(answer);
  const short = (text: string): string => shorten(text, MAX_SUMMARY / 2, MAX_SUMMARY / 2);
  if (stated["NEEDS ANSWER"]) return { kind: "asked", question: short(stated["NEEDS ANSWER"]) };

  const summary = isCommand ? shorten(rest, 0, MAX_SUMMARY) : short(rest);
  const finished: Finished = { kind: "finished", summary: wholeAnswer ? answer : summary };
  if (stated["CANNOT DO"]) {
    finished.declined = { kind: "cannot-do", reason: short(stated["CANNOT DO"]) };
  } else if (stated["NO CHANGE NEEDED"]) {
    finished.declined = { kind: "no-change-needed", reason: short(stated["NO CHANGE NEEDED"]) };
  }
  if (stated["NO TEST NEEDED"]) finished.noTestNeeded = short(stated["NO TEST NEEDED"]);
  if (stated.TITLE) finished.title = stated.TITLE.slice(0, MAX_TITLE).toWellFormed();
  return finished;
}
