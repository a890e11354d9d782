/** What each judge's two votes are worth, as log-odds that a finding is real. Plain data. */
export type JudgeRecord = Record<string, { agree: number; dispute: number }>;

/** How each model voted on a finding: `true` agrees, `false` disputes, `null` is neutral. */
export type Votes = Record<string, boolean | null>;
type Counts = { agreed: number; cast: number };

/** A judge with no history is taken to be right seven times in ten. */
const PRIOR_SKILL = Math.log(0.7 / 0.3);
/** How many labels that assumption is worth, on real and on wrong findings each. */
const PRIOR_LABELS = 4;

const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Learns from labelled findings what each judge's agreement (`true`) and dispute (`false`) are worth. */
export function learnJudges(history: { truth: boolean; votes: Votes }[]): JudgeRecord {
  const judges = new Map<string, { real: Counts; wrong: Counts }>();
  for (const { truth, votes } of history) {
    for (const [judge, vote] of Object.entries(votes)) {
      if (typeof vote !== "boolean") continue;
      const seen = judges.get(judge) ?? { real: { agreed: 0, cast: 0 }, wrong: { agreed: 0, cast: 0 } };
      judges.set(judge, seen);
      const counts = truth ? seen.real : seen.wrong;
      counts.cast += 1;
      if (vote) counts.agreed += 1;
    }
  }
  return Object.fromEntries([...judges].map(([judge, { real, wrong }]) => [judge, worthOf(real, wrong)]));
}

/** Likelihood ratios, smoothed around the judge's own habit: few labels then still show that its disputes are rare. */
function worthOf(real: Counts, wrong: Counts): JudgeRecord[string] {
  const agreed = real.agreed + wrong.agreed;
  const habit = Math.log((agreed + 2) / (real.cast + wrong.cast - agreed + 2));
  const rate = (counts: Counts, lean: number): number =>
    (counts.agreed + PRIOR_LABELS * sigmoid(habit + lean)) / (counts.cast + PRIOR_LABELS);
  const onReal = rate(real, PRIOR_SKILL);
  const onWrong = rate(wrong, -PRIOR_SKILL);
  return { agree: Math.log(onReal / onWrong), dispute: Math.log((1 - onReal) / (1 - onWrong)) };
}

/** Log-odds from the votes alone; above 0, the finding is more likely real. Judges with no history are equal. */
export function weighVotes(votes: Votes, record: JudgeRecord): number {
  let known = 0;
  // Counted apart, so that a tie among unknown judges is exactly 0.
  let margin = 0;
  for (const [judge, vote] of Object.entries(votes)) {
    if (typeof vote !== "boolean") continue;
    const worth = Object.hasOwn(record, judge) ? record[judge] : undefined;
    if (worth) known += vote ? worth.agree : worth.dispute;
    else margin += vote ? 1 : -1;
  }
  return known + margin * PRIOR_SKILL;
}
