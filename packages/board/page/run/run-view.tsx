import type { RunDetail } from "../../src/answers.ts";
import { moment, money, nameOf, runLink } from "../format.ts";
import { StateBadge } from "../parts/badge.tsx";
import { Budget, ModelBars } from "../parts/charts.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { PullRequest, Situation } from "../parts/run-row.tsx";
import { Outside, Panel } from "../parts/text.tsx";
import { useAnswer } from "../use-answer.ts";
import { Checks } from "./checks.tsx";
import { Council } from "./council.tsx";
import { DiffTab } from "./diff.tsx";
import { Log } from "./log.tsx";
import { Timeline } from "./timeline.tsx";

const TIMELINE = { path: "", name: "Timeline", Tab: Timeline, count: () => 0 };
const TABS = [
  TIMELINE,
  { path: "log", name: "Log", Tab: Log, count: () => 0 },
  { path: "diff", name: "Diff", Tab: DiffTab, count: ({ run }: RunDetail) => run.files },
  { path: "checks", name: "Checks", Tab: Checks, count: ({ checks }: RunDetail) => checks.length },
  { path: "council", name: "Council", Tab: Council, count: ({ reviews }: RunDetail) => reviews.length },
];

export function RunView({ id, tab }: { id: string; tab?: string }) {
  const answer = useAnswer<RunDetail>(`runs/${id}`);
  const shown = TABS.find(({ path }) => path === tab) ?? TIMELINE;
  return (
    <Loaded answer={answer}>
      {(detail) => (
        <>
          <Heading {...detail} />
          <nav class="tabs ruled" aria-label="This run">
            {TABS.map(({ path, name, count }) => (
              <a key={path} href={runLink(id, path)} aria-current={path === shown.path && "page"}>
                {name} {count(detail) > 0 && <span class="count">{count(detail)}</span>}
              </a>
            ))}
          </nav>
          {shown === TIMELINE ? (
            <div class="columns">
              <Timeline {...detail} />
              <Facts {...detail} />
            </div>
          ) : (
            <shown.Tab {...detail} />
          )}
        </>
      )}
    </Loaded>
  );
}

function Heading({ run, now, issueUrl, warnings }: RunDetail) {
  return (
    <div class="run-heading">
      <p class="facts">
        <StateBadge run={run} />
        <Outside url={issueUrl}>{nameOf(run)}</Outside>
        {run.pullRequest && <PullRequest run={run} />}
        <span>started {moment(run.createdAt, now)}</span>
        {run.machine && <span>on {run.machine}</span>}
      </p>
      <h1>{run.title}</h1>
      <Situation run={run} now={now} />
      {warnings.map((warning) => (
        <p key={warning} class="notice warn">
          {warning}
        </p>
      ))}
    </div>
  );
}

function Facts({ run, now, task, chain, risk, lane, runSpend, models, others }: RunDetail) {
  const facts = {
    Run: run.id,
    Branch: run.branch,
    Chain: chain,
    Risk: risk,
    Lane: lane?.join(", ") ?? "none",
  };
  return (
    <div class="stack">
      <Panel title="Cost">
        <Budget spent={run.cost} limit={runSpend} what="for a run" />
        <ModelBars models={models} />
      </Panel>
      <Panel title="Task">
        <dl>
          {Object.entries(facts).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {task.trim() && (
          <details class="more">
            <summary>What was asked</summary>
            <p class="prose">{task.trim()}</p>
          </details>
        )}
      </Panel>
      {others.length > 0 && (
        <Panel title="Other runs of this issue">
          <ul class="lines">
            {others.map((other) => (
              <li key={other.id}>
                <a href={runLink(other.id)}>{moment(other.createdAt, now)}</a>
                <small>{money(other.cost)}</small>
                <StateBadge run={other} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}
