import { counted, duration, money } from "@nightloom/format/browser";
import { useContext } from "preact/hooks";
import type { RunCard } from "../../src/answers.ts";
import { OutcomeLine } from "../act/outcome.tsx";
import { canAct } from "../api.ts";
import { ago, moment, nameOf, runLink } from "../format.ts";
import { StateBadge } from "./badge.tsx";
import { Stale } from "./loaded.tsx";
import { Advice, LongText, Outside } from "./text.tsx";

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
        {!brief && run.action && isNews(run) && <OutcomeLine outcome={run.action} now={now} />}
        <p class="facts">
          {run.state === "ready" && <PullRequest run={run} />}
          {run.proof && <span class={run.proof === "unproven" ? "warn" : undefined}>{run.proof}</span>}
          {run.verdict && <span>council: {run.verdict}</span>}
          {run.files > 0 && <a href={runLink(run.id, "diff")}>{counted(run.files, "file")}</a>}
          {run.warnings > 0 && <span class="warn">{counted(run.warnings, "warning")}</span>}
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

/** A row tells of an action only while it explains why the run is still there. */
function isNews({ action, commit }: RunCard): boolean {
  return action?.commit === commit && (action.state !== "done" || action.kind === "retry");
}

export function PullRequest({ run: { pullRequest, branch } }: { run: RunCard }) {
  if (!pullRequest?.url) return <span class="mono">{branch}</span>;
  return <Outside url={pullRequest.url}>Pull request #{pullRequest.number}</Outside>;
}

/** Where a run stands, why, and what a person can do. Unless it is `whole`, a long reason is cut. */
export function Situation({ run, now, whole }: Props & { whole?: boolean }) {
  const { state, reason, wait, wakeAt, next, pullRequest, doing, offers } = run;
  // Buttons take the place of commands, but not of advice on what to mend first.
  const hasButtons = canAct() && offers.some((offer) => offer !== "wake" && offer !== "cancel");
  const isWorking = !useContext(Stale) && state === "running";
  return (
    <>
      {(state === "running" || state === "interrupted") && (
        <Progress {...run.progress} isWorking={isWorking} />
      )}
      {isWorking && doing && <p class="doing mono">{doing}</p>}
      {state === "queued" && <Advice text="It waits for a conductor of the fleet to have room." />}
      {reason && !whole && <Opening text={reason} runId={run.id} />}
      {reason && whole && (
        <div class={state === "blocked" ? "question" : ""}>
          <LongText text={reason} whole />
        </div>
      )}
      {wait && <p class="reason">{wait}</p>}
      {run.stack && <p class="reason">{run.stack}</p>}
      {pullRequest?.note && <p class="reason">{pullRequest.note}</p>}
      {state === "parked" && wakeAt !== undefined && (
        <p class="advice">
          It goes on by itself{" "}
          {wakeAt > now ? `at ${moment(wakeAt, now)}, in ${duration(wakeAt - now)}` : "when a pass admits it"}
          .
        </p>
      )}
      {next && !hasButtons && <Advice text={next} />}
    </>
  );
}

const LONGEST_OPENING = 200;

/** The start of a long text, and the way to the rest. */
function Opening({ text, runId }: { text: string; runId: string }) {
  const opening = (text.trim().split(/\n\s*\n/)[0] ?? "").slice(0, LONGEST_OPENING).toWellFormed();
  if (opening === text.trim()) return <p class="reason">{opening}</p>;
  return (
    <p>
      {opening} … <a href={runLink(runId)}>Read all of it</a>
    </p>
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
