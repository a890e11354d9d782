import { randomBytes } from "node:crypto";
import type { Server } from "node:http";
import { type Health, slotState } from "@nightloom/pool-core";
import { ask } from "./ask.ts";
import type { Gateway, GatewayOptions, Patience, SlotDescription } from "./gateway.ts";
import type { GrantOptions } from "./grant.ts";
import { Meter } from "./money/meter.ts";
import { Pass } from "./pass.ts";
import { Announcer } from "./routing/announcer.ts";
import { isPassing } from "./routing/passing.ts";
import { type KnownSlot, Roster } from "./routing/roster.ts";
import { Router } from "./routing/router.ts";
import { SharedHealth } from "./routing/shared-health.ts";
import { SlotLeases } from "./routing/slot-leases.ts";
import type { ServerParts } from "./server/handle-request.ts";
import { listen } from "./server/listen.ts";
import { Quota } from "./server/quota.ts";
import { Tokens } from "./server/tokens.ts";

const PATIENCE: Patience = {
  queue: 30_000,
  turn: 600_000,
  firstByte: 300_000,
  silence: 120_000,
  keepAlive: 5000,
};

/** A request that is translated is in memory several times over, and the rest of the process needs room too. */
const HEAP_PER_BODY_BYTE = 12;

/** Makes a gateway. It contacts no provider until it is asked something. */
export function createGateway(options: GatewayOptions): Gateway {
  const { dailySpend, requestsPerMinute, tiers = [], now = Date.now, onEvent = () => {} } = options;
  const patience = { ...PATIENCE, ...options.patience };
  const warn = (message: string) => onEvent({ kind: "degraded", message });

  const announcer = new Announcer(onEvent);
  const roster = new Roster(options, (message) => announcer.adjusted(message));
  const health = new SharedHealth(options, warn, now);
  const meter = new Meter(options.spend, warn);
  const places = new SlotLeases({ health, meter, dailySpend, now });
  const router = new Router({
    places,
    health,
    announcer,
    patience,
    now,
  });

  const passParts = {
    roster,
    router,
    patience,
    now,
    adjusted: (message: string) => announcer.adjusted(message),
  };
  let bodies: Quota | undefined;
  const tokens = new Tokens();
  const passes = new Set<Pass>();
  const servers: Server[] = [];
  let closing: Promise<void> | undefined;

  function openPass(terms: GrantOptions): Pass {
    const pass = new Pass(terms, passParts);
    passes.add(pass);
    if (closing) void pass.end();
    return pass;
  }

  async function endPass(pass: Pass): Promise<void> {
    await pass.end();
    passes.delete(pass);
    await Promise.all([meter.flush(), health.sync()]);
  }

  const askOnce: ServerParts["askOnce"] = (terms, question) => {
    const pass = openPass(terms);
    return ask(pass, question).finally(() => endPass(pass));
  };

  async function close(): Promise<void> {
    for (const server of servers) server.close();
    await Promise.all([...passes].map(endPass));
    await meter.close();
    for (const server of servers) server.closeAllConnections();
  }

  return {
    async listen({ token, hold = false, ...address } = {}) {
      bodies ??= new Quota(
        process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit / HEAP_PER_BODY_BYTE,
      );
      const parts = { ...passParts, bodies, tokens, tiers, askOnce, warn };
      if (token) tokens.add(token, { pass: openPass({ selector: "pool" }), caller: "owner", hold });
      const { server, url } = await listen(address, parts);
      servers.push(server);
      return { url };
    },

    async describe(selector, { providers } = {}) {
      await Promise.all([health.sync(), roster.readPrices()]);
      const { all, thinking } = roster.select(selector, { providers });
      return all.map((slot) => ({ ...describe(slot, health.records, now()), thinking }));
    },

    grant(terms) {
      const token = `nl-${randomBytes(24).toString("hex")}`;
      const pass = openPass({ ...terms, requestsPerMinute: terms.requestsPerMinute ?? requestsPerMinute });
      const { spent, models, refusal } = pass.tally;
      tokens.add(token, { pass, caller: "agent", hold: true });
      return {
        token,
        spent,
        models,
        refusal,
        inFlight: pass.inFlight,
        ask: async (question) => (await ask(pass, question)).answer,
        revoke() {
          tokens.remove(token);
          return endPass(pass);
        },
      };
    },

    close() {
      closing ??= close();
      return closing;
    },
  };
}

function describe(slot: KnownSlot, health: Health, now: number): SlotDescription {
  const { rates: _, levels: __, ...facts } = slot.facts;
  const maxPrompt = slot.room < Infinity ? slot.room : undefined;
  const passing = isPassing(slot, health, now) || undefined;
  const known = { ...facts, model: slot.model, fallback: slot.fallback, maxPrompt, passing };
  if (slot.problem) return { ...known, state: "benched", reason: slot.problem };
  const state = slotState(slot, health, now);
  if (state.state === "ready") return { ...known, state: "ready" };
  const failure = state.state === "cooling" ? health.get(state.key)?.cooldown?.kind : undefined;
  return { ...known, state: state.state, until: state.until, reason: state.reason, failure };
}
