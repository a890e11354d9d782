import { counted, duration, money } from "@nightloom/format/browser";
import { useContext, useState } from "preact/hooks";
import type { CallEntry, Entry, RunDetail, StepView } from "../../src/answers.ts";
import { OutcomeLine } from "../act/outcome.tsx";
import { compact, percent, second } from "../format.ts";
import { Badge, toneOf } from "../parts/badge.tsx";
import { Stale } from "../parts/loaded.tsx";
import { Panel } from "../parts/text.tsx";

const lengthOf = (steps: StepView[]): number =>
  steps.reduce((sum, { startedAt, endedAt }) => sum + endedAt - startedAt, 0);

/** Steps as a waterfall. Its axis is working time, so a night spent waiting for an answer takes no room. */
export function Timeline({ steps, notes, actions, now }: RunDetail) {
  const total = lengthOf(steps);
  const isShared = new Set(steps.map(({ machine }) => machine)).size > 1;
  return (
    <div class="stack">
      <Panel title="Steps" aside={steps.length > 0 && <span>{duration(total)} of work</span>}>
        {steps.length === 0 && (
          <p class="empty">
            No step is on record. The run has not begun, or its trace has passed its retention.
          </p>
        )}
        <ol>
          {steps.map((step, at) => (
            <Step key={step.id} step={step} before={lengthOf(steps.slice(0, at))} {...{ total, isShared }} />
          ))}
        </ol>
      </Panel>
      {actions.length > 0 && (
        <Panel title="What people did">
          <ol class="stack">
            {actions.map((action, at) => (
              <li key={at}>
                <OutcomeLine outcome={action} now={now} />
                {action.text && <p class="prose advice">{action.text}</p>}
              </li>
            ))}
          </ol>
        </Panel>
      )}
      {notes.map(({ step, text }) => (
        <Panel key={step} title={`The agent on its ${step} step`}>
          <p class="prose">{text}</p>
        </Panel>
      ))}
    </div>
  );
}

type StepProps = { step: StepView; before: number; total: number; isShared: boolean };

function Step({ step, before, total, isShared }: StepProps) {
  const { name, heading, machine, startedAt, entries } = step;
  const status = useContext(Stale) && step.status === "running" ? "unknown" : step.status;
  const calls = entries.filter((entry) => entry.kind === "call");
  const marked = calls.filter(({ failovers }) => failovers.length > 0);
  const failovers = marked.flatMap((call) => call.failovers).length;
  const [isOpen, setOpen] = useState(status !== "ok" || failovers > 0);
  const length = lengthOf([step]);
  return (
    <li class="step">
      {heading && <h3>{heading}</h3>}
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <b>{name}</b>
          <span class="waterfall">
            <i
              class={toneOf(status)}
              style={{ left: percent(before, total), width: percent(length, total) }}
            />
            {marked.map(({ at }) => (
              <i key={at} class="mark" style={{ left: percent(before + at - startedAt, total) }} />
            ))}
          </span>
          <small>{duration(length)}</small>
          <Badge word={status} />
          <span class="facts">
            <span>{second(startedAt)}</span>
            {isShared && <span>on {machine}</span>}
            {calls.length > 0 && <span>{counted(calls.length, "call")}</span>}
            {calls.length > 0 && <span>{money(calls.reduce((sum, { cost }) => sum + cost, 0))}</span>}
            {failovers > 0 && <span class="warn">{counted(failovers, "failover")}</span>}
          </span>
        </summary>
        {isOpen && <Entries entries={entries} />}
      </details>
    </li>
  );
}

function Entries({ entries }: { entries: Entry[] }) {
  if (entries.length === 0) return <p class="entries empty">Nothing more was recorded.</p>;
  return (
    <ol class="entries">
      {entries.map((entry, at) => (
        <li key={at}>
          <time>{second(entry.at)}</time>
          {entry.kind === "call" ? (
            <Call {...entry} />
          ) : (
            <p class={entry.kind === "warning" ? "prose warn" : "prose"}>{entry.text}</p>
          )}
        </li>
      ))}
    </ol>
  );
}

function Call({ slot, inputTokens, outputTokens, cost, waitMs, durationMs, failovers, error }: CallEntry) {
  return (
    <div>
      {failovers.map((left, at) => (
        <p key={at} class="failover warn">
          Failover from <b>{left.slot}</b>: {left.cause}
        </p>
      ))}
      <p class="facts">
        <b>{slot ?? "No slot"}</b>
        <span>{`${compact(inputTokens)} in, ${compact(outputTokens)} out`}</span>
        <span>{money(cost)}</span>
        <span>{duration(durationMs)}</span>
        {waitMs >= 1000 && <span>waited {duration(waitMs)}</span>}
      </p>
      {error && <p class="prose bad">{error}</p>}
    </div>
  );
}
