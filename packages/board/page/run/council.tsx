import type { FindingView, ReviewView, RunDetail } from "../../src/answers.ts";
import { money } from "../format.ts";
import { Badge } from "../parts/badge.tsx";
import { Panel } from "../parts/text.tsx";

/** A run's reviews, the newest first. */
export function Council({ reviews }: RunDetail) {
  if (reviews.length === 0) return <p class="panel empty">No council has reviewed this run.</p>;
  return (
    <div class="stack">
      {reviews.map((review, at) => <Review key={at} review={review} number={at + 1} />).reverse()}
    </div>
  );
}

function Review({ review, number }: { review: ReviewView; number: number }) {
  const { head, verdict, summary, cost, chair, seats, findings, degradations } = review;
  return (
    <Panel title={`Review ${number}`} aside={<Badge word={verdict} />}>
      <p class="prose">{summary}</p>
      <p class="facts">
        <span>of {head.slice(0, 8)}</span>
        {seats && <span>decided by {chair ?? "the tally"}</span>}
        <span>{money(cost)}</span>
      </p>
      {degradations.map((message) => (
        <p key={message} class="notice warn">
          {message}
        </p>
      ))}
      {!seats && <p class="empty">Its saved files are gone, so its seats and votes cannot be shown.</p>}
      <ul class="seats">
        {seats?.map((seat, at) => (
          <li key={at}>
            <b>{seat.model}</b>
            <p class="facts">
              <span>{seat.family}</span>
              <span>{money(seat.cost)}</span>
              {seat.state !== "clean" && <span class="warn">{seat.state}</span>}
            </p>
            <p class="reason">{seat.summary}</p>
          </li>
        ))}
      </ul>
      <ol>
        {findings.map((finding, at) => (
          <Finding key={at} {...finding} />
        ))}
      </ol>
    </Panel>
  );
}

function Finding({ file, line, severity, title, evidence, suggestion, status, authors, votes }: FindingView) {
  return (
    <li class="row">
      <Badge word={severity} />
      <div>
        <b>{title}</b>
        <p class="facts">
          <span class="mono">{[file ?? "the whole change", line].filter(Boolean).join(":")}</span>
          {status && <b>{status}</b>}
          {authors.length > 0 && <span>found by {authors.join(", ")}</span>}
        </p>
        <p class="prose">{evidence}</p>
        {suggestion && <p class="prose advice">Suggested: {suggestion}</p>}
        <ul class="votes" aria-label="Votes">
          {votes.map(({ model, vote, reason }, at) => (
            <li key={at}>
              <Badge word={vote} />
              <p>
                <b>{model}</b> {reason}
              </p>
            </li>
          ))}
        </ul>
      </div>
    </li>
  );
}
