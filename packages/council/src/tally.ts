import { type JudgeRecord, weighVotes } from "./judges.ts";
import { byGravity } from "./merge-claims.ts";
import type { Finding, Severity, Vote } from "./outcome.ts";

type Counts = "agree" | "dispute" | "status" | "thin" | "weight" | "demoted" | "stands";

/** A finding before its votes are counted. */
export type Candidate = Omit<Finding, Counts> & { withdrawn?: boolean };

/** Counts the votes on a finding. `voters` are the seats whose word counts, with their models. */
export function tally(
  { withdrawn, ...candidate }: Candidate,
  voters: Map<string, string>,
  record: JudgeRecord,
): Finding {
  const votes = candidate.votes.filter(({ seat }) => !candidate.authors.includes(seat));
  // The first author proposes; each further seat that found it too agrees.
  const seated = candidate.authors.flatMap((author) => voters.get(author) ?? []);
  const seconders = seated.length === candidate.authors.length ? seated.slice(1) : seated;
  const cast = [
    ...seconders.map((model) => ({ model, agrees: true })),
    ...votes
      .filter(({ vote }) => vote !== "neutral")
      .map(({ model, vote }) => ({ model, agrees: vote === "agree" })),
  ];
  const agree = cast.filter(({ agrees }) => agrees).length;
  const dispute = cast.length - agree;
  const status = withdrawn ? "withdrawn" : statusOf(agree, dispute);
  const weight = cast.reduce(
    (total, { model, agrees }) => total + weighVotes({ [model]: agrees }, record),
    0,
  );
  const severity = settleSeverity(candidate, votes);
  // Users mostly mark what was wrong, which can make every agreement look bad; so it takes a dispute to demote.
  const demoted = status === "confirmed" && severity !== "blocker" && dispute > 0 && weight < 0;
  const counted = {
    ...candidate,
    severity,
    votes,
    agree,
    dispute,
    status,
    thin: cast.length < 2,
    weight,
    demoted,
  } as const;
  return { ...counted, stands: stands(counted) };
}

/** Once a judge gives a severity of its own, the middle one of all who believe the finding holds. A tie goes up. */
function settleSeverity({ severity, reports, rebuttal }: Candidate, votes: Vote[]): Severity {
  const believers = votes.filter(
    (each) => each.vote === "agree" || (each.vote === "neutral" && each.severity),
  );
  if (believers.every((each) => each.severity === undefined)) return severity;
  const authors = rebuttal?.action === "amend" ? reports.map(() => ({ severity })) : reports;
  const opinions = [...authors, ...believers.map((each) => ({ severity: each.severity ?? severity }))];
  return opinions.sort(byGravity)[Math.floor((opinions.length - 1) / 2)]?.severity ?? severity;
}

/** Whether no votes of the seats that did not find it could change a finding's status, severity or standing. */
export function isSettled(candidate: Candidate, voters: Map<string, string>, record: JudgeRecord): boolean {
  const judges = [...voters].filter(([seat]) => !candidate.authors.includes(seat));
  const result = (cast: (model: string) => Pick<Vote, "vote" | "severity">): string => {
    const votes = judges.map(([seat, model]) => ({ seat, model, reason: "", ...cast(model) }));
    const { status, severity, stands } = tally({ ...candidate, votes }, voters, record);
    return [status, severity, stands].join();
  };
  const lighter = (model: string) =>
    weighVotes({ [model]: true }, record) < weighVotes({ [model]: false }, record) ? "agree" : "dispute";
  const extremes = [
    result(() => ({ vote: "neutral" })),
    result(() => ({ vote: "dispute" })),
    result((model) => ({ vote: lighter(model) })),
    result(() => ({ vote: "agree", severity: "blocker" })),
    result(() => ({ vote: "agree", severity: "nit" })),
  ];
  return new Set(extremes).size === 1;
}

function statusOf(agree: number, dispute: number): Finding["status"] {
  if (agree + dispute === 0) return "singleton";
  if (agree === dispute) return "contested";
  return agree > dispute ? "confirmed" : "disputed";
}

function stands({ status, severity, demoted }: Omit<Finding, "stands">): boolean {
  if (status === "confirmed") return !demoted;
  if (severity === "major") return status === "singleton";
  return severity === "blocker" && (status === "contested" || status === "singleton");
}

const isRefuted = ({ status }: Finding): boolean => status === "disputed" || status === "withdrawn";

/** Gravest first, then most often found, then what stands. What the judges refuted comes last. */
export function byImportance(a: Finding, b: Finding): number {
  return (
    Number(isRefuted(a)) - Number(isRefuted(b)) ||
    byGravity(a, b) ||
    b.authors.length - a.authors.length ||
    Number(b.stands) - Number(a.stands)
  );
}

/** The verdict that the findings give with no chair. */
export function verdictOfTally(findings: Finding[]): "ship" | "fix" {
  const grave = findings.filter(({ severity }) => severity === "blocker" || severity === "major");
  return grave.some((each) => each.stands) ? "fix" : "ship";
}

/** Ranks authors by their mean place in the judges' rankings, then by their confirmed findings. */
export function rankAuthors(
  authors: string[],
  rankings: string[][],
  findings: Finding[],
): Map<string, number> {
  const scores = authors.map((author) => {
    const places = rankings
      .filter((ranking) => ranking.length > 1 && ranking.includes(author))
      .map((ranking) => ranking.indexOf(author) / (ranking.length - 1));
    const place = places.length === 0 ? 0.5 : places.reduce((a, b) => a + b) / places.length;
    const confirmed = findings.filter(
      (each) => each.status === "confirmed" && each.authors.includes(author),
    ).length;
    return { author, place, confirmed };
  });
  return new Map(
    scores.map(({ author, place, confirmed }) => {
      const ahead = scores.filter(
        (other) => other.place < place || (other.place === place && other.confirmed > confirmed),
      );
      return [author, ahead.length + 1];
    }),
  );
}
