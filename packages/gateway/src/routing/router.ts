import { afterFailure, afterSuccess, slotState } from "@nightloom/pool-core";
import type { Patience } from "../gateway.ts";
import type { Call, Failover, GrantOptions } from "../grant.ts";
import { accessOf } from "../models/access.ts";
import { addBill, bill } from "../money/bill.ts";
import { createMemory, type ModelRequest } from "../protocols/index.ts";
import { Affinity } from "./affinity.ts";
import type { Announcer } from "./announcer.ts";
import { type Attempt, attempt, type Client } from "./attempt.ts";
import { CANCELLED, type Ending } from "./ending.ts";
import { giveUp } from "./give-up.ts";
import type { CallableSlot, Selected } from "./roster.ts";
import { type Caller, Search } from "./search.ts";
import type { SharedHealth } from "./shared-health.ts";
import type { SlotLease, SlotLeases } from "./slot-leases.ts";

/** A request on its way to an answer. The router adds each attempt to `call`. */
export type Job = {
  request: ModelRequest;
  terms: GrantOptions;
  selected: Selected;
  /** Slots to take first, where no conversation is under way. */
  wishes: readonly string[];
  caller: Caller;
  client: Client;
  call: Pick<Call, "model" | "waitMs" | "usage" | "cost" | "failovers">;
};

type Parts = {
  places: SlotLeases;
  health: SharedHealth;
  announcer: Announcer;
  patience: Patience;
  now(): number;
};

/** Takes a request from slot to slot until one answers. */
export class Router {
  readonly #parts: Parts;
  readonly #affinity = new Affinity();
  readonly #memory = createMemory();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async route(job: Job): Promise<Ending> {
    const { announcer, health, now } = this.#parts;
    const ending = await this.#tryInTurn(job);
    announcer.ended(ending, job.selected, health.records, now());
    return ending;
  }

  async #tryInTurn(job: Job): Promise<Ending> {
    const { places, health, patience, now } = this.#parts;
    const { request, terms, selected, caller, client, call } = job;
    const { promptTokens } = request;
    const { signal } = client;
    const arrival = performance.now();
    const conversation = `${terms.run?.id ?? ""} ${selected.selector} ${request.conversation}`;
    const home = this.#affinity.slotOf(conversation, promptTokens);
    const isReady = (slot: CallableSlot) => slotState(slot, health.records, now()).state === "ready";
    const search = new Search(fitting(selected.slots, promptTokens), { request, caller, patience, isReady });
    const turn = caller === "owner" ? patience.queue : patience.turn;
    let prefer = home ? sameModel(home, selected.slots) : job.wishes;

    for (;;) {
      const asked = performance.now();
      const since = asked - call.waitMs;
      const deadlines = { cooling: since + search.pause, busy: since + turn };
      const { shortestReply } = search;
      const slots = search.slots();
      const place = await places.take({
        request,
        terms,
        slots,
        prefer,
        arrival,
        deadlines,
        signal,
        shortestReply,
      });
      call.waitMs += performance.now() - asked;
      if (place.kind !== "place") {
        if (signal.aborted) return CANCELLED;
        const story = { ...selected, promptTokens, failovers: call.failovers };
        return search.declined ?? giveUp(place, story, health.records, now());
      }

      const { model } = place.slot;
      const ending = search.after(await this.#try(place, job, search), place, performance.now());
      if (ending?.kind === "answered") this.#affinity.remember(conversation, promptTokens, model);
      if (ending) return ending;
      prefer = [...prefer, ...sameModel(model, selected.slots)];
    }
  }

  /** Makes one attempt, and puts it on every record: the slot's health, the spend and the call. */
  async #try({ slot, paidOutput, leave }: SlotLease, job: Job, search: Search): Promise<Attempt> {
    const { announcer, health, patience, now } = this.#parts;
    const { request, selected, client, call } = job;
    const startedAt = now();
    call.model = slot.model;
    const result = await attempt(request, slot, client, {
      patience,
      now,
      thinking: selected.thinking,
      paidOutput,
      memory: this.#memory,
      warn: (message) => announcer.adjusted(message),
    });

    const timing = { startedAt, now: now() };
    const billed = result.usage && bill(result.usage, slot, startedAt);
    const changes = result.kind === "answered" ? afterSuccess(slot, health.records, timing) : [];
    if (result.kind === "failed") {
      const { failure, detail } = result;
      const met = {
        ...failure,
        detail,
        access: accessOf(slot.provider),
        alone: !search.hasStandIn(slot),
      };
      changes.push(...afterFailure(slot, met, timing));
    }
    const recorded = leave(billed, changes);

    if (billed) {
      addBill(call, billed);
      if (!slot.provider.statesCost || result.usage?.charged === undefined) announcer.using(slot);
    }
    if (result.kind === "failed") this.#failOver(job, slot.model, result.cause, result.detail);
    if (search.passesOver(result, slot)) {
      this.#failOver(job, slot.model, "content-filter", "The model declined to answer.");
    }
    announcer.tried(slot, health.records, timing.now);
    await recorded;
    return result;
  }

  #failOver({ call, terms }: Job, model: string, cause: string, message: string): void {
    const { announcer, now } = this.#parts;
    const failover: Failover = { model, cause, message, at: now() };
    call.failovers.push(failover);
    announcer.tell({ kind: "failover", ...failover, repo: terms.repo, issue: terms.issue });
  }
}

/** The same array where all fit, which lets the waiting room treat their requests alike. */
function fitting(slots: CallableSlot[], promptTokens: number): CallableSlot[] {
  const fits = (slot: CallableSlot) => promptTokens <= slot.room;
  return slots.every(fits) ? slots : slots.filter(fits);
}

/** A slot, and then its model at other providers. */
function sameModel(model: string, slots: CallableSlot[]): string[] {
  const name = slots.find((slot) => slot.model === model)?.bareName;
  return [model, ...slots.filter((slot) => slot.bareName === name).map((slot) => slot.model)];
}
