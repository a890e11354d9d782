import { useState } from "preact/hooks";
import type { Spend } from "../../src/answers.ts";
import { money, nameOf, plural, runLink } from "../format.ts";
import { Bars, Budget, DayChart, ModelBars } from "../parts/charts.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Panel } from "../parts/text.tsx";
import { useAnswer } from "../use-answer.ts";

const PERIODS = [2, 7, 30];
// This answer sums every call of its period.
const EVERY_MS = 10_000;

export function SpendView() {
  const [days, setDays] = useState(7);
  const answer = useAnswer<Spend>("spend", { days: String(days) }, EVERY_MS);
  const { data } = answer;
  return (
    <>
      <div class="heading">
        <h1>{data ? `${money(data.total)} spent in ${data.days.length} days` : "Spend"}</h1>
        <div class="choice">
          {PERIODS.map((period) => (
            <button key={period} type="button" aria-pressed={period === days} onClick={() => setDays(period)}>
              {period} days
            </button>
          ))}
        </div>
      </div>
      <Loaded answer={answer}>{(spend) => <Charts {...spend} />}</Loaded>
    </>
  );
}

function Charts({ days, lastDay, dailySpend, runSpend, estimated, issues, otherIssues, models }: Spend) {
  const bars = issues.map((issue) => ({ key: nameOf(issue), label: <Owner {...issue} />, cost: issue.cost }));
  return (
    <div class="stack">
      <Panel title="By day" aside={estimated > 0 && <span>{money(estimated)} of it is estimated</span>}>
        <Budget spent={lastDay} limit={dailySpend} what="in the last 24 hours" />
        <DayChart days={days} limit={dailySpend} />
      </Panel>
      <div class="columns even">
        <Panel title="By issue" aside={<span>against {money(runSpend)} a run</span>}>
          <Bars bars={bars} limit={runSpend} />
          {otherIssues.count > 0 && (
            <p class="empty">
              And {money(otherIssues.cost)} on {plural(otherIssues.count, "other issue")}.
            </p>
          )}
        </Panel>
        <Panel title="By model">
          <ModelBars models={models} />
        </Panel>
      </div>
    </div>
  );
}

function Owner({ repo, issue, title, runId }: Spend["issues"][number]) {
  if (!runId) return issue ? nameOf({ repo, issue }) : `Outside any issue${repo ? `, in ${repo}` : ""}`;
  return (
    <a class="title" href={runLink(runId)}>
      <span class="name">{nameOf({ repo, issue })}</span> <bdi>{title}</bdi>
    </a>
  );
}
