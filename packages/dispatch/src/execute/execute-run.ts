// One run in this conductor's hands: take it over, do its steps, settle it, and let it go.
import { existsSync } from "node:fs";
import { messageOf } from "@nightloom/format";
import { describe, isAdmitted, issueOf, isUnfinished, jobOf, type Run } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import type { RunLease } from "../cluster/cluster.ts";
import { Journal } from "../journal.ts";
import { RunLost } from "../lease.ts";
import { openRunModels } from "../models/run-models.ts";
import { runPaths } from "../places.ts";
import type { Conductor, Progress, Repo } from "../site.ts";
import type { StepContext } from "../steps/context.ts";
import { viewAsConductor } from "../viewpoint.ts";
import { removeCopies, wasLastHere } from "../workspace/open-copy.ts";
import { Workspace } from "../workspace/workspace.ts";
import { drive, resultOfError } from "./drive.ts";
import { settle } from "./settle.ts";

export class Execution {
  /** The run as this conductor took it. */
  taken: Run | undefined;
  readonly lease: RunLease;
  readonly #conductor: Conductor;
  readonly #conductorId: string;
  readonly #stopping = new AbortController();
  #workspace: Workspace | undefined;

  constructor(conductor: Conductor, conductorId: string, lease: RunLease) {
    this.#conductor = conductor;
    this.#conductorId = conductorId;
    this.lease = lease;
  }

  /** Stops the step under way, at no cost to the run. */
  stop(): void {
    this.#stopping.abort();
  }

  /** Shares what a step has done so far: the files that its agent has touched, and the replies paid for. */
  async share(): Promise<void> {
    if (!this.#workspace || !this.taken) return;
    const files = (await this.#workspace.busyCopy?.touchedFiles()) ?? [];
    if (files.length > 0) await this.#conductor.site.store.runs.touch(this.taken, files);
    await this.lease.share(this.taken);
  }

  /** Works until the run rests, ends or is lost. Gives false if the run is left to be taken again. */
  async work(): Promise<boolean> {
    let isOver = false;
    try {
      const left = await this.#takeAndWork();
      isOver = !left || !isAdmitted(left);
      return isOver;
    } finally {
      await this.lease.release(isOver ? "finished" : "again");
    }
  }

  async #takeAndWork(): Promise<Run | undefined> {
    const { store, repos } = this.#conductor.site;
    const found = await store.runs.get(this.lease.runId);
    if (!found || !isAdmitted(found)) return found;
    const repo = repos.find(({ name }) => name === found.repo);
    if (!repo)
      throw new Error(
        `${found.repo} is not in this machine's configuration; give all conductors the same repos.`,
      );

    this.taken = await this.#takeOver(found);
    if (!this.taken) return found;
    await this.#doSteps(repo, this.taken).catch((error: unknown) => this.#warn(found, error));

    const left = await store.runs.get(found.id);
    // Also after a cancellation: what its agent had written is on this machine alone.
    if (!left || isAdmitted(left) || left.settled || this.lease.lost.aborted) return left;
    return (await this.#settle(repo, left)) ?? left;
  }

  /** Starts a new epoch, from which on the last holder can neither save nor spend. */
  async #takeOver(run: Run): Promise<Run | undefined> {
    const { site, machine } = this.#conductor;
    const isHere = wasLastHere(run, machine);
    const hasCopy = isHere && existsSync(runPaths(machine.stateDir, run).copy);
    if (!hasCopy && run.host) await removeCopies(machine.stateDir, run);

    const host = { machine: machine.name, place: machine.place };
    const apply = eventApplier(site, { save: this.lease.take });
    const taken = await apply(run, { kind: "taken", conductor: this.#conductorId, host, hasCopy });
    if (taken && !isHere && run.status.kind === "running")
      this.#report(run, "step", `taken over from ${run.host?.machine}`);
    return taken;
  }

  async #doSteps(repo: Repo, taken: Run): Promise<void> {
    const { site, machine, output } = this.#conductor;
    const { limits, store } = site;
    const { lease } = this;
    const signal = AbortSignal.any([this.#stopping.signal, lease.lost]);
    const attributes = { repo: repo.name, issue: issueOf(taken), machine: machine.name };
    const trace = output.tracer.startRun({ id: taken.id, name: taken.task.title, attributes });

    // A forge that is down delays the labels, not the work.
    const run = (await this.#settle(repo, taken)) ?? taken;
    const journal = new Journal({
      run,
      apply: eventApplier(site, lease),
      trace,
      report: output.report,
      signal,
    });
    const workspace = new Workspace({ machine, repo, limits, journal, signal });
    const models = openRunModels({
      models: site.models,
      url: machine.gatewayUrl,
      limits,
      repo,
      journal,
      output,
    });
    this.#workspace = workspace;
    try {
      // In a fleet, a machine that cannot open its mirror leaves the run to the others.
      if (machine.place) await machine.mirror(repo);
      // Work that cannot be fetched parks the run, as a step that fails for the same reason would.
      const mirror = await lease
        .restore(repo, run)
        .then((news) => news && journal.record(news))
        .then(() => machine.mirror(repo))
        .catch((error: unknown) => journal.record(resultOfError(error)));
      if (mirror) {
        const context: StepContext = {
          journal,
          repo,
          limits,
          mirror,
          workspace,
          models,
          lease,
          store,
          signal,
          // An agent on the user's own login may renew it during a step.
          get secrets() {
            return machine.secrets;
          },
        };
        await drive(context, journal, trace);
      }
      journal.say(describe(journal.run, viewAsConductor(site, journal.run)));
    } finally {
      await workspace.close().finally(() => trace.end(this.#traceStatus(journal.run)));
    }
  }

  #settle(repo: Repo, run: Run): Promise<Run | undefined> {
    return settle({ ...this.#conductor, lease: this.lease, repo }, run).catch((error) =>
      this.#warn(run, error),
    );
  }

  #traceStatus(run: Run): "ok" | "failed" | "interrupted" | "paused" {
    if (isUnfinished(run)) return isAdmitted(run) ? "interrupted" : "paused";
    return viewAsConductor(this.#conductor.site, run).hasFailed ? "failed" : "ok";
  }

  #warn(run: Run, error: unknown): undefined {
    if (!(error instanceof RunLost)) this.#report(run, "warning", messageOf(error));
  }

  #report(run: Run, level: Progress["level"], text: string): void {
    this.#conductor.output.report({ ...jobOf(run), level, text });
  }
}
