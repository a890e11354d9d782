import type { Finding, ReviewResult } from "@nightloom/review";
import type { ReviewRecord, Run } from "@nightloom/runs";
import type { FindingView, ReviewView } from "../answers.ts";
import type { Reading } from "../source.ts";

/** A run's reviews, oldest first, with what people have said of each finding. */
export function readReviews(reading: Reading, run: Run): Promise<ReviewView[]> {
  return Promise.all(
    run.work.reviews.map(async (record) => {
      const result = await reading.review(run, record);
      const review = result ? wholeReview(reading, record, result) : outline(record);
      const marks = await reading.store.ledger.marks(review.findings.flatMap(({ id }) => id ?? []));
      const findings = review.findings.map((finding): FindingView => {
        const isRight = marks.get(finding.id ?? "");
        return isRight === undefined ? finding : { ...finding, mark: isRight ? "right" : "wrong" };
      });
      return { ...review, findings };
    }),
  );
}

const placeOf = ({ file = "", line = 0 }: Pick<Finding, "file" | "line">) => ({ file, line });

/** What a run's row has of a review, which is only the findings that stand. */
function outline({ head, verdict, summary, cost, findings }: ReviewRecord): ReviewView {
  const claims = findings.map(({ excerpt: _, ...claim }) => ({
    ...claim,
    ...placeOf(claim),
    stands: true,
    authors: [],
    votes: [],
  }));
  return { head, verdict, summary, cost, findings: claims, degradations: [] };
}

function wholeReview({ words }: Reading, record: ReviewRecord, result: ReviewResult): ReviewView {
  const { seats, decidedBy, findings, degradations } = result;
  const modelOf = (author: string): string => seats.find(({ id }) => id === author)?.model ?? author;
  const findingView = (finding: Finding): FindingView => {
    const { excerpt: _, ...shown } = finding;
    return {
      ...shown,
      ...placeOf(finding),
      status: finding.demoted ? "demoted" : finding.status,
      why: words.tally(finding),
      authors: finding.authors.map(modelOf),
    };
  };
  return {
    ...outline(record),
    chair: decidedBy.kind === "tally" ? undefined : decidedBy.model,
    seats,
    findings: findings.map(findingView),
    degradations: degradations.map(({ message }) => message),
  };
}
