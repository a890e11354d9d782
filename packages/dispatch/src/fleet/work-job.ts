// One run's job: takes the run over from whoever had it, works on it as one machine would, and lets it go.
import { existsSync } from "node:fs";
import type { Claim, Run, RunStore } from "@nightloom/store";
import { removeWorkingCopy } from "@nightloom/worker";
import { placesOf } from "../places.ts";
import { advance, enter } from "../run/advance.ts";
import { outcomeOf } from "../run/drive.ts";
import { settle } from "../run/settle.ts";
import { type Hand, sit } from "../run/sit.ts";
import { hasEnded } from "../run/states.ts";
import type { Repo, Workplace } from "../site.ts";
import { fenced } from "./fence.ts";
import { shelveReviews, shelving, unshelve } from "./shelve.ts";

/** A run's job in this conductor's hands. */
export class RunJob {
  /** The run as this conductor took it. */
  run: Run | undefined;
  readonly #claim: Claim & { runId: string };
  readonly #site: Workplace;
  readonly #reviews = new Map<string, number>();
  readonly #stopping = new AbortController();
  #hand: Hand | undefined;

  constructor(site: Workplace, claim: Claim & { runId: string }) {
    this.#claim = claim;
    this.#site = shelving(fenced(site, claim), this.#reviews);
  }

  stop(): void {
    this.#stopping.abort();
  }

  /** Shares what a step has done so far: the files that its agent has touched, and the replies paid for. */
  async share(): Promise<void> {
    if (!this.#hand || !this.run) return;
    await this.#hand.probe();
    await shelveReviews(this.#site, this.run, this.#reviews);
  }

  /** Works until the run rests, ends or is lost. A run that is left running goes back in the queue, and gives false. */
  async work(): Promise<boolean> {
    let left: Run | undefined;
    try {
      left = await this.#sit();
    } catch (error) {
      await this.#claim.release("again");
      throw error;
    }
    const isOver = left?.state !== "running";
    await this.#claim.release(isOver ? "finished" : "again");
    return isOver;
  }

  async #sit(): Promise<Run | undefined> {
    const [site, claim] = [this.#site, this.#claim];
    const found = await site.store.runs.get(claim.runId);
    if (found?.state !== "running") return found;
    const repo = site.repos.find(({ name }) => name === found.repo);
    if (!repo)
      throw new Error(
        `${found.repo} is not in this machine's configuration; give all conductors the same repos.`,
      );

    this.run = await this.#takeOver(found);
    if (!this.run) return found;
    if (await this.#restore(repo, this.run)) {
      this.#hand = sit(site, repo, this.run, AbortSignal.any([claim.lost, this.#stopping.signal]));
      await this.#hand.finished;
    }
    const left = await site.store.runs.get(found.id);
    // What an agent had written when its run was cancelled is on this machine alone.
    const isOursToSettle = left && hasEnded(left) && !left.settled && (await claim.confirm());
    return isOursToSettle ? settle(site, repo, left) : left;
  }

  /** Starts a new epoch, from which on the last holder can neither save nor spend. */
  async #takeOver(run: Run): Promise<Run | undefined> {
    const { stateDir, machine, place, report } = this.#site;
    const { copy, baseCopy } = placesOf(stateDir, run);
    const wasHere = (run.place ?? place) === place && existsSync(copy);
    if (!wasHere) await Promise.all([copy, baseCopy].map(removeWorkingCopy));
    // An agent's ending is worth nothing without the working copy that holds what it wrote.
    const turn = wasHere ? run.turn : run.turn && { ...run.turn, ending: undefined };
    const save = (runs: RunStore) => runs.save(run, { ...enter("running"), machine, place, turn });
    const taken = await this.#claim.write(save);
    if (taken && run.machine && run.place !== place)
      report({ repo: run.repo, issue: run.issue, level: "step", text: `taken over from ${run.machine}` });
    return taken;
  }

  /** Work that cannot be fetched parks the run, as a step that fails for the same reason would. */
  async #restore(repo: Repo, run: Run): Promise<boolean> {
    const { store, limits, report } = this.#site;
    const failure = await unshelve(this.#site, repo, run).then(() => undefined, outcomeOf);
    if (!failure) return true;
    const parked = await store.runs.save(run, advance(run, failure, limits, await store.now()));
    if (parked?.reason) report({ repo: run.repo, issue: run.issue, level: "warning", text: parked.reason });
    return false;
  }
}
