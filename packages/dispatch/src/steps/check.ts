import { type CheckRecord, commitsOf, hasPassed, type JudgingStep, type StepResult } from "@nightloom/runs";
import type { WorkingCopy } from "@nightloom/worker";
import { fenced } from "../text/markdown.ts";
import type { Uses } from "./context.ts";

type Context = Uses<"journal" | "repo" | "workspace" | "signal">;

const LONGEST_OUTPUT = 12_000;

/** Runs a step's commands on the run's head, up to the first that fails. */
export async function checkStep(context: Context, step: JudgingStep): Promise<StepResult> {
  const { journal, repo, workspace } = context;
  const key = step.kind === "test" ? "checks" : "quality";
  const commands = step.commands ?? repo.settings[key];
  if (commands.length === 0)
    await journal.warn(`The ${step.kind} step ran nothing: the repository has no "${key}" commands.`);

  const { head } = commitsOf(journal.run);
  const due = commands.filter((command) => !hasPassed(journal.run.work, command));
  if (due.length === 0) return { kind: "passed" };

  const { copy, failure } = await workspace.readyCopy();
  if (failure) return rejection(failure);
  for (const command of due) {
    const result = await workspace.whileWaiting(`check: ${command}`, runCheck(context, copy, command));
    await journal.record({ kind: "checked", check: { step: step.kind, head, ...result } });
    if (!result.passed) return rejection(result);
    journal.say(`check passed${result.flaky ? " on a second run" : ""}: ${command}`);
  }
  return { kind: "passed" };
}

async function runCheck(
  context: Context,
  copy: WorkingCopy,
  command: string,
): Promise<Omit<CheckRecord, "step" | "head">> {
  const { workspace, signal } = context;
  const first = await copy.runCheck(command, workspace.commandOptions);
  signal.throwIfAborted();
  // A disk that was full for both runs may have room again by the end of the second.
  if (!first.passed) await workspace.throwIfMachineFault();
  // A second run is free, and an agent that chases a flaky test is not.
  const last = first.passed || first.stopped ? first : await copy.runCheck(command, workspace.commandOptions);
  signal.throwIfAborted();
  const { passed, durationMs } = last;
  if (passed) return { command, passed, durationMs, flaky: !first.passed };
  await workspace.throwIfMachineFault();
  const stopped = last.stopped ? "\n(stopped: it ran past limits.runMinutes)" : "";
  const output = last.output.slice(-LONGEST_OUTPUT) + stopped;
  return { command, passed, durationMs, output, failsOnBase: await failsOnBase(context, command) };
}

/** Gives nothing when the base cannot be set up. */
async function failsOnBase(
  { journal, workspace, signal }: Context,
  command: string,
): Promise<boolean | undefined> {
  const { files, checks } = journal.run.work;
  if (files.length === 0) return true;
  const known = checks.find((old) => old.command === command && old.failsOnBase !== undefined);
  if (known) return known.failsOnBase;

  return workspace.onBase(async (copy) => {
    const { passed } = await copy.runCheck(command, { ...workspace.commandOptions, logFile: undefined });
    signal.throwIfAborted();
    if (!passed) await workspace.throwIfMachineFault();
    return !passed;
  });
}

function rejection(check: Pick<CheckRecord, "command" | "output" | "failsOnBase">): StepResult {
  const onBase = check.failsOnBase ? ", and it fails on the base too" : "";
  const reason = `The check "${check.command}" failed${onBase}.`;
  const feedback = `${reason} Make it pass. Its output:\n\n${fenced(check.output ?? "")}`;
  return { kind: "rejected", by: "checks", reason, feedback };
}
