import { counted, money, shortCommit } from "@nightloom/format/browser";
import type { ReviewView, RunDetail } from "../../src/answers.ts";
import { Badge } from "../parts/badge.tsx";
import { Panel } from "../parts/text.tsx";
import { Findings } from "./finding.tsx";

/** A run's reviews, the newest first. */
export function Council({ reviews }: RunDetail) {
  if (reviews.length === 0) return <p class="panel empty">No council has reviewed this run.</p>;
  return (
    <div class="stack">
      {reviews
        .map((review, at) => (
          <Review key={at} review={review} number={at + 1} isLatest={at === reviews.length - 1} />
        ))
        .reverse()}
    </div>
  );
}

function standingTitle(count: number, isLatest: boolean): string {
  const findings = count === 0 ? "No finding" : counted(count, "finding");
  if (!isLatest) return `${findings} stood against that commit`;
  return `${findings} ${count > 1 ? "stand" : "stands"} against the change`;
}

function Review({ review, number, isLatest }: { review: ReviewView; number: number; isLatest: boolean }) {
  const { head, verdict, summary, cost, chair, seats, findings, degradations } = review;
  const standing = findings.filter(({ stands }) => stands);
  const others = findings.filter(({ stands }) => !stands);
  return (
    <Panel title={`Review ${number}`} aside={<Badge word={verdict} />}>
      <p class="prose">{summary}</p>
      <p class="facts">
        <span>of {shortCommit(head)}</span>
        {seats && <span>decided by {chair ?? "the tally"}</span>}
        <span>{money(cost)}</span>
      </p>
      {degradations.map((message) => (
        <p key={message} class="notice warn">
          {message}
        </p>
      ))}
      {!seats && <p class="empty">Its saved files are gone, so its seats and votes cannot be shown.</p>}
      <h3>{standingTitle(standing.length, isLatest)}</h3>
      <Findings findings={standing} />
      {others.length > 0 && <h3>{counted(others.length, "finding")} that did not stand</h3>}
      <Findings findings={others} />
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
    </Panel>
  );
}
