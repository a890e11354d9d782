import type { Column, Table } from "./fill-gaps.ts";

/** A ladder, and how it does on a table. */
export type Candidate = { rungs: Column[]; solveRate: number; costPerTask: number };

const MOST_RUNGS = 5;
const BEAM = 100;

/** The share of each row that every rung fails, with each failure noticed. */
function leftOver({ weights }: Table, rungs: Column[], detection: number): Float64Array {
  const left = weights.slice();
  for (const { solved } of rungs) {
    for (let row = 0; row < left.length; row++) {
      left[row] = (left[row] as number) * (1 - (solved[row] as number)) * detection;
    }
  }
  return left;
}

function extend({ rungs, solveRate, costPerTask }: Candidate, rung: Column, left: Float64Array): Candidate {
  for (let row = 0; row < left.length; row++) {
    solveRate += (left[row] as number) * (rung.solved[row] as number);
    costPerTask += (left[row] as number) * (rung.cost[row] as number);
  }
  return { rungs: [...rungs, rung], solveRate: Math.min(1, solveRate), costPerTask };
}

/** Those that no cheaper ladder beats, then those that only they beat, and so on until the beam is full. */
function mostPromising(candidates: Candidate[]): Candidate[] {
  const kept = new Set<Candidate>();
  const byCost = candidates.toSorted((a, b) => a.costPerTask - b.costPerTask);
  while (kept.size < Math.min(BEAM, byCost.length)) {
    let best = -1;
    for (const candidate of byCost) {
      if (kept.has(candidate) || candidate.solveRate <= best) continue;
      kept.add(candidate);
      best = candidate.solveRate;
    }
  }
  return [...kept];
}

/** Ladders within a cost, grown one rung at a time from the most promising shorter ones. */
export function searchLadders(table: Table, maxCost: number, detection: number): Candidate[] {
  let found: Candidate[] = [];
  let beam: Candidate[] = [{ rungs: [], solveRate: 0, costPerTask: 0 }];
  for (let length = 1; length <= MOST_RUNGS; length++) {
    const longer = beam.flatMap((ladder) => {
      const left = leftOver(table, ladder.rungs, detection);
      return table.columns
        .filter((column) => !ladder.rungs.includes(column))
        .map((column) => extend(ladder, column, left))
        .filter(({ solveRate, costPerTask }) => solveRate > ladder.solveRate && costPerTask <= maxCost);
    });
    found = found.concat(longer);
    beam = mostPromising(longer);
  }
  return found;
}

/** The standard deviation of what a ladder costs on one task. */
export function costDeviation(
  { weights }: Table,
  { rungs, costPerTask }: Candidate,
  detection: number,
): number {
  let variance = 0;
  for (let row = 0; row < weights.length; row++) {
    let [reached, cost] = [1, 0];
    for (const rung of rungs) {
      cost += reached * (rung.cost[row] as number);
      reached *= (1 - (rung.solved[row] as number)) * detection;
    }
    variance += (weights[row] as number) * (cost - costPerTask) ** 2;
  }
  return Math.sqrt(variance);
}
