import { useContext } from "preact/hooks";
import type { RunCard } from "../../src/answers.ts";
import { ago, duration, moment, money, nameOf, plural, runLink } from "../format.ts";
import { StateBadge } from "./badge.tsx";
import { Stale } from "./loaded.tsx";
import { Advice, Outside } from "./text.tsx";

type Props = { run: RunCard; now: number };

/** A run in a list. A brief one leaves out what it waits for. */
export function RunRow({ run, now, brief }: Props & { brief?: boolean }) {
  return (
    <li class="row">
      <StateBadge run={run} />
      <div>
        <a class="title" href={runLink(run.id)}>
          <span class="name">{nameOf(run)}</span> <bdi>{run.title}</bdi>
        </a>
        {!brief && <Situation run={run} now={now} />}
        <p class="facts">
          {run.state === "ready" && <PullRequest run={run} />}
          {run.proof && <span class={run.proof === "unproven" ? "warn" : undefined}>{run.proof}</span>}
          {run.verdict && <span>council: {run.verdict}</span>}
          {run.files > 0 && <a href={runLink(run.id, "diff")}>{plural(run.files, "file")}</a>}
          {run.warnings > 0 && <span class="warn">{plural(run.warnings, "warning")}</span>}
          <span>{money(run.cost)}</span>
          <span>
            {run.state === "running" ? `started ${ago(run.createdAt, now)}` : ago(run.updatedAt, now)}
          </span>
          {run.machine && <span>on {run.machine}</span>}
        </p>
      </div>
    </li>
  );
}

export function PullRequest({ run: { pullRequest, branch } }: { run: RunCard }) {
  if (!pullRequest?.url) return <span class="mono">{branch}</span>;
  return <Outside url={pullRequest.url}>Pull request #{pullRequest.number}</Outside>;
}

/** Where a run stands, why, and what a person can do. */
export function Situation({ run, now }: Props) {
  const { state, reason, wakeAt, next, pullRequest, doing } = run;
  const isWorking = !useContext(Stale) && state === "running";
  return (
    <>
      {(state === "running" || state === "interrupted") && (
        <Progress {...run.progress} isWorking={isWorking} />
      )}
      {isWorking && doing && <p class="doing mono">{doing}</p>}
      {state === "interrupted" && (
        <Advice text="Its conductor has stopped. It goes on from here at the next `conductor run`." />
      )}
      {state === "queued" && <Advice text="It waits for a conductor of the fleet to have room." />}
      {reason && <p class="reason">{reason}</p>}
      {pullRequest?.note && <p class="reason">{pullRequest.note}</p>}
      {state === "parked" && wakeAt && (
        <p class="advice">
          It goes on by itself{" "}
          {wakeAt > now ? `at ${moment(wakeAt, now)}, in ${duration(wakeAt - now)}` : "when a pass admits it"}
          .
        </p>
      )}
      {next && <Advice text={next} />}
    </>
  );
}

function Progress({ steps, at, isWorking }: RunCard["progress"] & { isWorking: boolean }) {
  return (
    <ol class={`progress ${isWorking ? "busy" : "plain"}`} aria-label="Steps">
      {steps.map((step, place) => (
        <li key={place} class={place < at ? "past" : ""} aria-current={place === at && "step"}>
          {step}
        </li>
      ))}
    </ol>
  );
}
