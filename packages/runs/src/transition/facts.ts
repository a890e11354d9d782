import { withTurn } from "../attempts.ts";
import type { Fact, RunEvent } from "../events.ts";
import type { NewRun } from "../run.ts";
import { isUnfinished } from "../status.ts";
import { afterCandidate, afterComparison } from "./candidates.ts";
import { afterLostBase } from "./lost-base.ts";
import { afterMovedBranch } from "./moved-branch.ts";
import { afterCommand, afterHearing } from "./talk.ts";

type Change = Partial<Omit<NewRun, "status">> | undefined;
type FactOf = { [Kind in Fact["kind"]]: Fact & { kind: Kind } };

/** What each fact adds to the record. */
const FACTS: { [Kind in Fact["kind"]]: (run: NewRun, fact: FactOf[Kind]) => Change } = {
  "turn-started": ({ agenda, attempts }, { spent, cutOff }) => ({
    agenda: { ...agenda, turn: { spent } },
    attempts: cutOff ? withTurn(attempts, cutOff) : attempts,
  }),
  "turn-ended": ({ agenda, attempts, readingCost = 0 }, { ending, spent, readingCost: added = 0 }) => ({
    agenda: { ...agenda, turn: { ending } },
    attempts: spent ? withTurn(attempts, spent) : attempts,
    readingCost: readingCost + added,
  }),
  committed: ({ work }, { commit }) => ({ work: { ...work, ...commit } }),
  "work-rescued": ({ work, agenda }, { commit }) => ({
    work: { ...work, ...commit },
    agenda: { ...agenda, turn: undefined },
  }),
  checked: ({ work }, { check }) => ({ work: { ...work, checks: [...work.checks, check] } }),
  "candidate-built": afterCandidate,
  "candidates-compared": afterComparison,
  "left-out": ({ work }, { leftOut }) => ({ work: { ...work, leftOut } }),

  // Work that the forge has must be added to, not replaced.
  pushed: ({ work }, { commit }) => ({
    work: { ...work, pushed: commit, parents: [commit], approved: undefined },
  }),
  "person-pushed": ({ work, pullRequest }, { commit, at }) => ({
    work: { ...work, ...commit, pushed: commit.head },
    pullRequest: pullRequest && { ...pullRequest, pushedAt: at },
  }),
  retargeted: ({ work, pullRequest }, { ref, pull }) => ({
    work: { ...work, base: work.base && { ...work.base, ref } },
    pullRequest: pullRequest && { ...pullRequest, ...pull },
  }),
  "base-lost": afterLostBase,
  "branch-moved": afterMovedBranch,
  "made-draft": ({ pullRequest }) => pullRequest && { pullRequest: { ...pullRequest, draft: true } },
  "merge-noted": ({ pullRequest }, { note }) => {
    if (!pullRequest || pullRequest.note === note) return undefined;
    return { pullRequest: { ...pullRequest, note }, settled: false };
  },
  "merge-tried": ({ pullRequest }, { attempt, note }) =>
    pullRequest && { pullRequest: { ...pullRequest, attempt, note }, settled: false },

  heard: afterHearing,
  commanded: afterCommand,
  acted: ({ actions = [] }, { record }) => ({
    actions: [...actions.filter(({ stamp }) => stamp !== record.stamp), record],
  }),
  "retry-asked": (run, { from }) =>
    isUnfinished(run) || run.pullRequest?.state === "merged" ? undefined : { retry: from },
  wanted: (run, { wanted }) => (run.wanted === wanted ? undefined : { wanted }),
  warned: ({ warnings }, { text }) =>
    warnings.includes(text) ? undefined : { warnings: [...warnings, text] },
  handled: ({ handled }, { keys }) => ({ handled: [...handled, ...keys] }),
  // The threads of a round that has ended have their replies now.
  settled: (run) =>
    run.settled ? undefined : { settled: true, round: isUnfinished(run) ? run.round : undefined },
};

export function isFact(event: RunEvent): event is Fact {
  return Object.hasOwn(FACTS, event.kind);
}

export function afterFact<Kind extends Fact["kind"]>(
  run: NewRun,
  fact: FactOf[Kind] & { kind: Kind },
): Change {
  return FACTS[fact.kind as Kind](run, fact);
}
