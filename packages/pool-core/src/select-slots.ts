import { CLEARLY_BETTER } from "./score.ts";

/** A member of the pool or a newcomer, as the selection sees it. */
export type Contender = {
  model: string;
  provider: string;
  score: number;
  /** Makes tool calls, as far as is known. */
  capable: boolean;
  /** Cannot lose its place for its score: the configuration names it, or it has no score now. */
  safe: boolean;
};

/**
 * Fills the pool to `size`, spread over providers, then lets clearly better newcomers replace members.
 * Selecting again from the result changes nothing.
 */
export function selectSlots(members: Contender[], newcomers: Contender[], size: number): Contender[] {
  const chosen = new Set(members);
  const waiting = new Set(newcomers);
  const seats = new Map<string, number>();
  const seatsOf = ({ provider }: Contender): number => seats.get(provider) ?? 0;
  const seat = (contender: Contender): void => {
    waiting.delete(contender);
    chosen.add(contender);
    seats.set(contender.provider, seatsOf(contender) + 1);
  };
  const unseat = (contender: Contender): void => {
    chosen.delete(contender);
    if (contender.capable) waiting.add(contender);
    seats.set(contender.provider, seatsOf(contender) - 1);
  };
  const byClaim = (a: Contender, b: Contender): number =>
    Number(b.safe) - Number(a.safe) ||
    Number(b.capable) - Number(a.capable) ||
    seatsOf(a) - seatsOf(b) ||
    b.score - a.score;
  const weakestFirst = (): Contender[] =>
    [...chosen]
      .filter(({ safe }) => !safe)
      .sort(byClaim)
      .reverse();
  const beats = (newcomer: Contender, member: Contender): boolean =>
    newcomer.score >= member.score + CLEARLY_BETTER &&
    (!member.capable || newcomer.provider === member.provider || seatsOf(newcomer) < seatsOf(member));

  // A member that cannot serve now keeps its line, and must not push out one that can.
  const idle = members.filter(({ safe, capable }) => safe && !capable).length;
  members.forEach(seat);
  // Each step nears the size or raises the total score, so the loop ends.
  for (;;) {
    const queue = [...waiting].sort(byClaim);
    const weak = weakestFirst();
    if (chosen.size < size && queue[0]) seat(queue[0]);
    else if (chosen.size > size + idle && weak[0]) unseat(weak[0]);
    else {
      const newcomer = queue.find((each) => weak.some((member) => beats(each, member)));
      const member = newcomer && weak.find((each) => beats(newcomer, each));
      if (!newcomer || !member) return [...chosen];
      unseat(member);
      seat(newcomer);
    }
  }
}
