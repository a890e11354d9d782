import { isDeepStrictEqual } from "node:util";
import type { CheckRun } from "@nightloom/proof";
import { type Commit, commitsOf, isUnfinished, type StepResult } from "@nightloom/runs";
import {
  type CommandResult,
  type ProofRequest,
  type ReportOptions,
  removeWorkingCopy,
  runReported,
  type WorkingCopy,
} from "@nightloom/worker";
import { StepEnded, type StepJournal } from "../journal.ts";
import { runPaths } from "../places.ts";
import type { Limits, Machine, Repo } from "../site.ts";
import { diskFault, SleepWatch } from "./machine-faults.ts";
import { carryWork, commitOnto, commitWork, type Onto, type RunCarry } from "./make-commit.ts";
import { openCopy, type RunOnMachine } from "./open-copy.ts";
import { startServices, stopServices } from "./services.ts";
import { warmUp } from "./warm-up.ts";

const SLOW_MS = 5000;

type Parts = { machine: Machine; repo: Repo; limits: Limits; journal: StepJournal; signal: AbortSignal };

/** A run's working copies and services on this machine, from when a conductor takes the run until it lets go. */
export class Workspace {
  /** Set while an agent writes, so that a pass can ask what it has touched. */
  busyCopy: WorkingCopy | undefined;
  readonly #parts: Parts;
  readonly #sleep = new SleepWatch();
  readonly #baseChecks = new Map<string, CheckRun | undefined>();
  #copy: WorkingCopy | undefined;
  #areServicesUp = false;
  /** The warnings of each other copy that has been opened. */
  readonly #otherWarnings: string[][] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get places(): ReturnType<typeof runPaths> {
    return runPaths(this.#parts.machine.stateDir, this.#parts.journal.run);
  }

  get commandOptions(): { signal: AbortSignal; timeoutMs: number; logFile: string } {
    const { signal, limits } = this.#parts;
    return { signal, timeoutMs: limits.runMinutes * 60_000, logFile: this.places.log };
  }

  /** `commandOptions`, and how to read a check's report. */
  get reportOptions(): ProofRequest["options"] {
    const { repo, journal } = this.#parts;
    return {
      ...this.commandOptions,
      testReport: repo.settings.testReport,
      warn: (text) => journal.warn(text),
    };
  }

  get #here(): RunOnMachine & { limits: Limits } {
    const { machine, repo, limits, journal, signal } = this.#parts;
    return { machine, repo, limits, signal, run: journal.run };
  }

  get #commits(): ReturnType<typeof commitsOf> {
    return commitsOf(this.#parts.journal.run);
  }

  /** The run's working copy after `setup`. A failure that the run's own change has caused is the caller's. */
  async readyCopy(): Promise<{ copy: WorkingCopy; failure?: CommandResult | undefined }> {
    const failedWarm = this.#copy ? undefined : await this.#startWarm(this.places.copy, this.#commits.head);
    const copy = await this.#openOwnCopy();
    const failure = failedWarm ?? (await this.#setUp(copy, "setup"));
    if (!failure) return { copy };
    const { work, agenda } = this.#parts.journal.run;
    const hasChanged = work.files.length > 0 || agenda.turn !== undefined || work.candidates !== undefined;
    // A warm copy would show only that `setup` passed earlier, as before a registry went down.
    if (hasChanged && (await this.#lendBaseCopy(async () => true))) return { copy, failure };
    const reason = `The setup command "${failure.command}" fails on the base, so no agent is at fault. Mend it in nightloom.yaml.`;
    throw new StepEnded({ kind: "broken", reason: `${reason}\n${failure.output.slice(-2000)}` });
  }

  /** Lends a working copy of the base, to tell whose fault a failure is. Gives nothing when `setup` fails there. */
  async #lendBaseCopy<T>(use: (copy: WorkingCopy) => Promise<T>): Promise<T | undefined> {
    const copy = await openCopy(this.#here, this.places.baseCopy, this.#commits.base);
    this.#otherWarnings.push(copy.warnings);
    try {
      return (await this.#setUp(copy, "setup on the base")) ? undefined : await use(copy);
    } finally {
      await copy.remove();
    }
  }

  /** Runs a check. A failure for which the machine may be to blame ends the step. */
  async runCheck(
    copy: WorkingCopy,
    command: string,
    options: ReportOptions = this.reportOptions,
  ): Promise<CheckRun> {
    const run = await runReported(copy, command, options);
    this.#parts.signal.throwIfAborted();
    if (!run.passed) await this.throwIfMachineFault();
    return run;
  }

  /** Runs a check on the base, once. Gives nothing when `setup` fails there. */
  async checkBase(command: string): Promise<CheckRun | undefined> {
    const key = `${this.#commits.base} ${command}`;
    if (!this.#baseChecks.has(key)) {
      const options = { ...this.reportOptions, logFile: undefined };
      const check = (copy: WorkingCopy): Promise<CheckRun> => this.runCheck(copy, command, options);
      const failedSetup = await this.#startWarm(this.places.baseCopy, this.#commits.base);
      this.#baseChecks.set(key, failedSetup ? undefined : await this.#lendBaseCopy(check));
    }
    return this.#baseChecks.get(key);
  }

  /** A working copy of the head for one candidate, after `setup`: the one it was left with, or a new one. */
  async candidateCopy(which: "kept" | "fresh"): Promise<WorkingCopy> {
    const folder = this.places.candidateCopy;
    if (which === "fresh") await removeWorkingCopy(folder);
    await this.#startWarm(folder, this.#commits.head);
    const copy = await openCopy(this.#here, folder, this.#commits.head);
    this.#otherWarnings.push(copy.warnings);
    // A failure is the candidate's own doing, since `setup` has passed in the run's copy.
    await this.#setUp(copy, "setup for a candidate");
    return copy;
  }

  /** Makes a commit of a capture. Gives nothing when it holds no change from the head. */
  async commit(tree: string): Promise<Commit | undefined> {
    const { journal } = this.#parts;
    const leftOut = this.#copy?.leftOut();
    const known = journal.run.work.leftOut ?? { ignored: [], submodules: [] };
    if (leftOut && !isDeepStrictEqual(leftOut, known)) await journal.record({ kind: "left-out", leftOut });
    return commitWork(this.#here, tree);
  }

  /** Makes the one commit of unpushed work again, on other parents. */
  commitOnto(tree: string, onto: Onto): Promise<Commit> {
    return commitOnto(this.#here, tree, onto);
  }

  /** Moves the run's commits onto others. */
  carry(carry: RunCarry): Promise<Commit> {
    return carryWork(this.#here, carry);
  }

  /** Moves the working copy, if one is open, to a head that was made without it. */
  async moveCopyTo(head: string): Promise<void> {
    await this.#copy?.reset(head);
  }

  /** Says what is being waited for, once that has taken long enough to look like a hang. */
  whileWaiting<T>(what: string, work: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.#parts.journal.say(`${what} …`), SLOW_MS);
    return work.finally(() => clearTimeout(timer));
  }

  /** Forgets a sleep that came before this step. */
  beginStep(): void {
    this.#sleep.take();
  }

  /** Asked when something has failed. If the machine may be to blame, gives a result that costs the run nothing. */
  async machineFault(): Promise<StepResult | undefined> {
    const { machine, limits } = this.#parts;
    const disk = await diskFault(machine.stateDir, limits.freeDiskGb * 1e9);
    if (disk) {
      const reason = `The disk of ${machine.stateDir} is full. Free some space.`;
      return { kind: "parked", cause: "outage", reason, until: disk === "low" ? "admitted" : undefined };
    }
    const reason = "The machine slept during this step, so its failure does not count.";
    return this.#sleep.take() ? { kind: "again", reason } : undefined;
  }

  /** Ends the step if the machine may be to blame for a failure, before the failure goes on record. */
  async throwIfMachineFault(): Promise<void> {
    const fault = await this.machineFault();
    if (fault) throw new StepEnded(fault);
  }

  /** Puts on record what the working copies have had to do without. */
  async noteWarnings(): Promise<void> {
    const warnings = [this.#copy?.warnings ?? [], ...this.#otherWarnings].flat();
    for (const warning of warnings) await this.#parts.journal.warn(warning);
  }

  /** Stops the repository's own services, and removes a copy that is of no more use. */
  async close(): Promise<void> {
    this.#sleep.stop();
    await this.#stopServices();
    const { run } = this.#parts.journal;
    // Nothing outlives a sandbox, which spares this the search for processes that `settle` would make.
    if (this.#copy?.sandboxed && !isUnfinished(run) && !run.agenda.turn) await this.#copy.remove();
  }

  async #openOwnCopy(): Promise<WorkingCopy> {
    this.#copy ??= await openCopy(this.#here, this.places.copy, this.#commits.head);
    const copy = this.#copy;
    if (this.#areServicesUp) return copy;

    // A conductor that was killed, or a start that failed halfway, has left some running.
    await this.#stopServices();
    const failure = await startServices(this.#here, copy, this.#parts.signal);
    this.#areServicesUp = !failure;
    if (!failure) return copy;
    const reason = `The before command "${failure.command}" failed:\n${failure.output}`;
    throw new StepEnded({ kind: "broken", reason });
  }

  /** Fills a new copy's folder from the warm copy, if it can. Gives a failure of `setup` on this very commit. */
  async #startWarm(folder: string, commit: string): Promise<CommandResult | undefined> {
    const { journal } = this.#parts;
    const starting = warmUp(this.#here, { folder, commit }, (copy) => this.#setUp(copy, "setup"));
    const start = await this.whileWaiting("waits for the warm copy", starting);
    if (start.kind === "cold") journal.say(`starts with no warm copy, because ${start.reason}`);
    if (start.kind === "copied") {
      journal.say("starts from the warm copy", "detail");
      this.#otherWarnings.push(start.warnings);
    }
    return start.kind === "failed" ? start.failure : undefined;
  }

  /** Runs the repository's `setup` where it is due. Gives the result only of a failure. */
  async #setUp(copy: WorkingCopy, name: string): Promise<CommandResult | undefined> {
    const { repo, signal, journal } = this.#parts;
    for (const command of repo.settings.setup) {
      const result = await this.whileWaiting(`${name}: ${command}`, copy.setup(command, this.commandOptions));
      signal.throwIfAborted();
      if (result?.passed === false) {
        await this.throwIfMachineFault();
        return result;
      }
      if (result) journal.say(`${name} passed: ${command}`);
    }
    return undefined;
  }

  async #stopServices(): Promise<void> {
    const warnings = this.#copy ? await stopServices(this.#here, this.#copy) : [];
    for (const warning of warnings) this.#parts.journal.say(warning, "warning");
  }
}
