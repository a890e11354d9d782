import type { Exit } from "../process/supervise.ts";
import type { Report } from "./adapter.ts";
import type { Ending } from "./turn.ts";

/** A paragraph for the brief that tells any agent how to ask a question. */
export const HOW_TO_ASK: string =
  "If you cannot go on without a decision that only a maintainer can make, do not guess. End your last " +
  "message with a line that begins `NEEDS ANSWER:`, followed by one clear question, and stop.";

// Models like to set the marker in bold or as a heading.
const QUESTION = /^[ \t#*_]*NEEDS ANSWER[*_]*:[*_]*(.*)/ims;

/** An agent's last word on how its turn went. */
export type Verdict = Extract<Report, { kind: "done" | "error" | "plan-limit" }>;

export type Evidence = {
  exit: Exit;
  verdict: Verdict | undefined;
  lastMessage: string;
  /** What it printed besides its structured output. */
  noise: string;
  /** With `login: own`, how to log in again. */
  loginRemedy: string | undefined;
};

/** Decides how a turn ended. A turn is finished only if the agent says so and its exit code agrees. */
export function conclude({ exit, verdict, lastMessage, noise, loginRemedy }: Evidence): Ending {
  if (exit.kind === "stopped") return exit;
  if (verdict?.kind === "done" && exit.code === 0) {
    const question = QUESTION.exec(lastMessage)?.[1]?.trim();
    return question ? { kind: "asked", question } : { kind: "finished", summary: lastMessage };
  }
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
