import { counted, money } from "@nightloom/format/browser";
import type { DayCost, Spend } from "../../src/answers.ts";
import { acrossRuns, dayName, estimatedPart, nameOf, runLink } from "../format.ts";
import { Bars, Budget, DayChart, ModelBars } from "../parts/charts.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Panel } from "../parts/text.tsx";
import { useChoices } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

const PERIODS = ["2", "7", "30"];
const PAGE = 12;

type Issue = Spend["issues"][number];

export function SpendView() {
  const [{ days, skip }, choose] = useChoices({ days: "7", skip: "0" });
  const answer = useAnswer<Spend>("spend", { days, skip }, { everyMs: 10_000, remembers: true });
  const { data } = answer;
  return (
    <>
      <div class="heading">
        <h1>{data ? `${money(data.total)} spent in ${data.days.length} days` : "Spend"}</h1>
        <div class="choice">
          {PERIODS.map((period) => (
            <button
              key={period}
              type="button"
              aria-pressed={period === days}
              onClick={() => choose({ days: period, skip: "0" })}
            >
              {period} days
            </button>
          ))}
        </div>
      </div>
      <Loaded answer={answer}>
        {(spend) => (
          <div class="stack">
            <ByDay {...spend} />
            <div class="columns even">
              <ByIssue spend={spend} skip={Number(skip)} turnTo={(at) => choose({ skip: String(at) })} />
              <Panel title="By model">
                <ModelBars models={spend.models} />
              </Panel>
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}

function ByDay({ days, lastDay, dailySpend, estimated }: Spend) {
  return (
    <Panel title="By day">
      <Budget spent={lastDay} limit={dailySpend} what="in the last 24 hours" />
      <DayChart days={days} limit={dailySpend} />
      <EachDay days={days} />
      <p class="advice more">
        {estimated > 0
          ? `${money(estimated)} of these days is estimated: no provider gave a count for it, as when a call is cut off.`
          : "Nothing here is estimated: providers gave a count for every call."}
      </p>
    </Panel>
  );
}

/** The chart's figures, for a keyboard and a finger. */
function EachDay({ days }: { days: DayCost[] }) {
  return (
    <details class="more">
      <summary>Each day’s amount</summary>
      <ol class="lines each-day">
        {days.toReversed().map(({ day, cost }) => (
          <li key={day}>
            <span>{dayName(day, { weekday: "short", month: "short", day: "numeric" })}</span>
            <b>{money(cost)}</b>
          </li>
        ))}
      </ol>
    </details>
  );
}

function ByIssue({ spend, skip, turnTo }: { spend: Spend; skip: number; turnTo(skip: number): void }) {
  const { issues, otherIssues } = spend;
  const count = issues.length + otherIssues.count;
  const hasCheaper = skip + PAGE < count;
  const bars = issues.map((issue) => ({
    key: nameOf(issue),
    label: <Owner {...issue} />,
    cost: issue.cost,
    note: noteOf(issue),
  }));
  return (
    <Panel title="By issue" aside={<span>in these days, with all retries</span>}>
      <Bars bars={bars} />
      {otherIssues.count > 0 && (
        <div class="buttons more">
          <button type="button" aria-disabled={skip === 0} onClick={() => turnTo(Math.max(0, skip - PAGE))}>
            Dearer
          </button>
          <button type="button" aria-disabled={!hasCheaper} onClick={() => hasCheaper && turnTo(skip + PAGE)}>
            Cheaper
          </button>
          <span class="empty" role="status">
            {`${Math.min(count, skip + 1)} to ${Math.min(count, skip + PAGE)} of ${counted(count, "issue")}`}
          </span>
        </div>
      )}
    </Panel>
  );
}

/** What the amount alone does not say. */
function noteOf({ cost, ever }: Issue): string | undefined {
  if (!ever) return undefined;
  if (ever.runs.length > 1 || money(ever.total) !== money(cost)) return acrossRuns(ever);
  return ever.estimated > 0 ? estimatedPart(ever.estimated) : undefined;
}

function Owner({ repo, issue, title, runId }: Issue) {
  if (!runId) return issue ? nameOf({ repo, issue }) : `Outside any issue${repo ? `, in ${repo}` : ""}`;
  return (
    <a class="title" href={runLink(runId)}>
      <span class="name">{nameOf({ repo, issue })}</span> <bdi>{title}</bdi>
    </a>
  );
}
