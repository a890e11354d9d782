// From the seats' replies to the findings that are put to the judges.
import { nameRemover, namesOf } from "./blind.ts";
import type { Material } from "./material.ts";
import { byGravity, groupClaims, matchRemembered, type Remembered } from "./merge-claims.ts";
import type { Claim, EarlierFinding, FollowUp } from "./outcome.ts";
import { findPath, type PlacedClaim, placeClaim, type Sources } from "./place-claims.ts";
import type { Part } from "./plan-council.ts";
import type { ReviewReply } from "./replies.ts";
import type { OutsideReview, Reviewer } from "./review-stage.ts";
import type { Candidate } from "./tally.ts";
import { describePlace, digest } from "./text.ts";

/** One part of the material, with all that was said about it. */
export type PartReviews = Part & {
  reviews: { author: string; summary: string }[];
  /** How many seats read it. */
  readers: number;
  candidates: Candidate[];
};

export type Collected = {
  parts: PartReviews[];
  /** Each finding of the previous review, and what repeats it now. */
  earlier: { claim: Remembered; readers: number; candidate?: Candidate }[];
  dismissed: number;
  /** Takes the authors' names out of a text. */
  blind: (text: string) => string;
};

type Input = {
  parts: Part[];
  reviewers: Reviewer[];
  outside: OutsideReview[];
  material: Material;
  sources: Sources;
  seed: string;
};

type Review = ReviewReply & { author: string };
type Report = PlacedClaim & { author: string; part: PartReviews };

/** Places every claim, leaves out what a person has called wrong, and merges the reports of each fault. */
export async function collectFindings(input: Input): Promise<Collected> {
  const { material, sources, seed } = input;
  const read = await Promise.all(listReviews(input).map((each) => readPart(each, sources)));
  const wrong = await Promise.all((material.wrongFindings ?? []).map((each) => recall(each, sources)));

  const said = read.flatMap(({ reports }) => reports);
  const findWrong = matchRemembered(wrong, said);
  const reports = said.filter((report) => !findWrong(report));
  const remembered = read.flatMap(({ earlier }) => earlier);
  const findEarlier = matchRemembered(remembered, reports);

  const repeats = new Map<Remembered, Candidate>();
  const reopened = read.flatMap((each) => each.reopened);
  const byEarlier = new Map(remembered.map((old) => [old, [] as Report[]]));
  const fresh: Report[][] = [];
  for (const group of groupClaims(reports)) {
    const old = group.map(findEarlier).find(Boolean);
    const same = old && byEarlier.get(old);
    // Two groups in like words are still two faults, so only one takes over the old finding.
    if (same?.length === 0) same.push(...group);
    else fresh.push(group);
  }
  for (const [old, group] of byEarlier) {
    const silent = reopened.filter(
      (each) => each.old === old && !group.some(({ author }) => author === each.report.author),
    );
    const candidate = addCandidate([...group, ...silent.map(({ report }) => report)], seed);
    if (!candidate) continue;
    candidate.id = old.id ?? candidate.id;
    candidate.repeated = true;
    repeats.set(old, candidate);
  }
  for (const group of fresh) addCandidate(group, seed);

  return {
    parts: read.map(({ part }) => part),
    earlier: read.flatMap(({ part, earlier }) =>
      earlier.map((claim) => ({ claim, readers: part.readers, candidate: repeats.get(claim) })),
    ),
    dismissed: new Set(said.flatMap((report) => findWrong(report) ?? [])).size,
    blind: nameRemover(namesIn(input), input.parts.map(({ text }) => text).join()),
  };
}

function namesIn({ reviewers, outside }: Input): string[] {
  const models = reviewers.flatMap(({ responses }) => responses.map(({ model }) => model));
  const authors = [...reviewers.map(({ speaker }) => speaker), ...outside];
  return [...[...new Set(models)].flatMap(namesOf), ...authors.map(({ id }) => id)];
}

/** The reviews of each part. A claim from a file goes to the part that shows its line, or else to the first. */
function listReviews({
  parts,
  reviewers,
  outside,
}: Input): { part: Part; seated: Review[]; filed: Review[] }[] {
  const paths = new Set(parts.flatMap(({ files }) => files.map(({ path }) => path)));
  const homeOf = ({ file, line = 1 }: Claim): Part | undefined => {
    const path = file && findPath(file, paths);
    const reaches = ({ files }: Part, least: number): boolean =>
      files.some((each) => each.path === path && (each.lines.at(-1)?.number ?? 0) >= least);
    return (
      parts.find((part) => reaches(part, line)) ?? parts.findLast((part) => reaches(part, 0)) ?? parts[0]
    );
  };
  const homes = outside.map((review) => ({ ...review, byPart: Map.groupBy(review.findings, homeOf) }));
  return parts.map((part, at) => ({
    part,
    seated: reviewers.flatMap(({ speaker, responses }) => {
      const response = responses[at];
      return response && "value" in response ? [{ author: speaker.id, ...response.value }] : [];
    }),
    filed: homes.map(({ id, summary, byPart }) => ({
      author: id,
      summary,
      findings: byPart.get(part) ?? [],
      earlier: [],
    })),
  }));
}

async function readPart(
  { seated, filed, ...given }: ReturnType<typeof listReviews>[number],
  sources: Sources,
) {
  const reviews = [...seated, ...filed];
  const part: PartReviews = {
    ...given.part,
    reviews: reviews.map(({ author, summary }) => ({ author, summary })),
    readers: seated.length,
    candidates: [],
  };
  const reports = await Promise.all(
    reviews.flatMap(({ author, findings }) =>
      findings.map(
        async (claim): Promise<Report> => ({ ...(await placeClaim(claim, sources)), author, part }),
      ),
    ),
  );
  const earlier = await Promise.all(part.earlier.map((each) => recall(each, sources)));
  const reopened = earlier.flatMap((old, at) =>
    seated
      .filter((review) => review.earlier.some(({ id, fixed }) => id === `E${at + 1}` && !fixed))
      .map(({ author }) => ({ old, report: { ...old, author, part } })),
  );
  return { part, reports, earlier, reopened };
}

/** Finds an earlier finding's line again by its code, since edits move it. */
async function recall(old: EarlierFinding, sources: Sources): Promise<Remembered> {
  const codeAt = ({ line, excerpt }: EarlierFinding) =>
    excerpt?.findLast(({ number }) => number === line)?.text;
  const quote = codeAt(old);
  const placed = await placeClaim({ ...claimOf(old), quote }, sources);
  return { ...placed, id: old.id, isPinned: quote !== undefined && codeAt(placed) === quote };
}

/** The gravest report with a real place speaks for them all. */
function addCandidate(group: Report[], seed: string): Candidate | undefined {
  const vagueness = ({ unplaced, line }: Report): number => Number(unplaced || line === undefined);
  const byAuthor = new Map(group.toReversed().map((report) => [report.author, report]));
  const reports = group.filter((report) => byAuthor.get(report.author) === report);
  const [lead, ...others] = reports.toSorted((a, b) => vagueness(a) - vagueness(b) || byGravity(a, b));
  if (!lead) return undefined;
  const candidate: Candidate = {
    id: digest(seed, describePlace(lead), lead.title, lead.evidence).slice(0, 8),
    ...claimOf(lead),
    severity: group.toSorted(byGravity)[0]?.severity ?? lead.severity,
    authors: reports.map(({ author }) => author),
    reports: [lead, ...others].map((report) => ({ ...claimOf(report), author: report.author })),
    excerpt: lead.excerpt,
    unplaced: lead.unplaced,
    votes: [],
  };
  lead.part.candidates.push(candidate);
  return candidate;
}

function claimOf({ file, line, severity, title, evidence, suggestion }: Claim): Claim {
  return { file, line, severity, title, evidence, suggestion };
}

export function followUp(old: EarlierFinding, state: FollowUp["state"]): FollowUp {
  return { id: old.id, ...claimOf(old), state };
}
