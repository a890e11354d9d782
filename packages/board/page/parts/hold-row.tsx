import type { HoldCard } from "../../src/answers.ts";
import { moment, nameOf, runLink } from "../format.ts";
import { Badge } from "./badge.tsx";
import { Advice } from "./text.tsx";

const HOLDERS: Record<string, string> = {
  run: "the run of",
  admitted: "the run of",
  "pull-request": "the pull request of",
  queued: "queued issue",
  issue: "issue",
  person: "a person",
  limit: "a limit",
  pool: "the pool",
};

/** An issue that waits: why, by whom, and for how long. */
export function HoldRow({ hold, now }: { hold: HoldCard; now: number }) {
  const { reason, title, detail, holder, since, until, runId } = hold;
  const name = (
    <>
      <span class="name">{nameOf(hold)}</span> <bdi>{title}</bdi>
    </>
  );
  return (
    <li class="row">
      <Badge word={reason} tone={holder.kind === "person" ? "warn" : "plain"} />
      <div>
        {runId ? (
          <a class="title" href={runLink(runId)}>
            {name}
          </a>
        ) : (
          <span class="title">{name}</span>
        )}
        <Advice text={detail} look="reason" />
        <p class="facts">
          <span>
            held by {HOLDERS[holder.kind]}{" "}
            {holder.runId ? <a href={runLink(holder.runId)}>{nameOf(holder)}</a> : nameOf(holder)}
          </span>
          <span>since {moment(since, now)}</span>
          {until !== undefined && until > now && <span>until {moment(until, now)}</span>}
        </p>
      </div>
    </li>
  );
}
