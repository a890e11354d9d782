import { money } from "@nightloom/format/browser";
import { useContext } from "preact/hooks";
import type { Group, Overview } from "../../src/answers.ts";
import { Pause } from "../act/pause.tsx";
import { ago, nameOf, runLink } from "../format.ts";
import { StateBadge } from "../parts/badge.tsx";
import { Budget, DayChart } from "../parts/charts.tsx";
import { HoldRow } from "../parts/hold-row.tsx";
import { Stale } from "../parts/loaded.tsx";
import { RunRow } from "../parts/run-row.tsx";
import { Advice, Panel } from "../parts/text.tsx";
import { Slots } from "./slots.tsx";

function headline({ needsYou, ready }: Overview): string {
  const needs = ["Nothing needs you", "1 thing needs you"][needsYou.total];
  const merges = ["", ", and 1 change is ready to merge"][ready.total];
  return `${needs ?? `${needsYou.total} things need you`}${merges ?? `, and ${ready.total} changes are ready to merge`}.`;
}

export function OverviewView(overview: Overview) {
  const { now, needsYou, ready, running, held, finished, spend, lastPassAt, paused, problems } = overview;
  const isNew = finished.length === 0 && [needsYou, ready, running, held].every(({ total }) => total === 0);
  const runningTitle = useContext(Stale) ? "Last seen running" : "Running";
  return (
    <>
      <div class="heading">
        <h1>{isNew ? "Nothing has run yet." : headline(overview)}</h1>
        {lastPassAt !== undefined && <p class="facts">Queue last read {ago(lastPassAt, now)}</p>}
      </div>
      <Pause paused={paused} repos={overview.repos} />
      {problems.map((problem) => (
        <p key={problem} class="notice warn">
          {problem}
        </p>
      ))}
      <div class="columns">
        {isNew ? (
          <FirstSteps />
        ) : (
          <div class="stack">
            <Question title="Needs you" group={needsYou} now={now} none="No question, failure or draft." />
            <Question title="Ready to merge" group={ready} now={now} none="No pull request is waiting." />
            <Question title={runningTitle} group={running} now={now} none="No agent is at work." />
            <Question title="Held" group={held} now={now} none="Nothing is waiting its turn." />
          </div>
        )}
        <div class="stack">
          <Panel title="Spend" aside={<a href="#/spend">By issue and model</a>}>
            <Budget spent={spend.lastDay} limit={spend.dailySpend} what="in the last 24 hours" />
            <DayChart days={spend.days} limit={spend.dailySpend} />
          </Panel>
          <Slots slots={overview.slots} now={now} />
          {finished.length > 0 && <Finished runs={finished} />}
        </div>
      </div>
    </>
  );
}

function Question({ title, group, now, none }: { title: string; group: Group; now: number; none: string }) {
  const { runs, holds, total } = group;
  const unlisted = total - runs.length - holds.length;
  return (
    <Panel title={title} aside={total > 0 && <span class="count">{total}</span>}>
      {total === 0 && <p class="empty">{none}</p>}
      <ul>
        {runs.map((run) => (
          <RunRow key={run.id} run={run} now={now} />
        ))}
        {holds.map((hold) => (
          <HoldRow key={`${nameOf(hold)} ${hold.title}`} hold={hold} now={now} />
        ))}
      </ul>
      {unlisted > 0 && (
        <Advice
          text={`And ${unlisted} more, which move up as these go. \`conductor status\` lists them all.`}
        />
      )}
    </Panel>
  );
}

function Finished({ runs }: { runs: Overview["finished"] }) {
  return (
    <Panel title="Finished" aside={<a href="#/runs">All runs</a>}>
      <ul class="lines">
        {runs.map((run) => (
          <li key={run.id}>
            <a class="title" href={runLink(run.id)} title={`${run.title} (${money(run.cost)})`}>
              <span class="name">{nameOf(run)}</span> <bdi>{run.title}</bdi>
            </a>
            <StateBadge run={run} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function FirstSteps() {
  const steps = [
    "Label an issue `ready-for-agent`, or run `conductor queue 12`.",
    "See what would start with `conductor plan`.",
    "Start the night with `conductor run`. This page follows along.",
  ];
  return (
    <Panel title="Your first night">
      <ol class="first-steps">
        {steps.map((step) => (
          <li key={step}>
            <Advice text={step} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}
