import { shortCommit } from "@nightloom/format/browser";
import type { RunDetail } from "../../src/answers.ts";
import { RunActions } from "../act/run-actions.tsx";
import { SeenRun, useSeen } from "../act/use-seen.ts";
import { moment, nameOf, runLink } from "../format.ts";
import { StateBadge } from "../parts/badge.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { PullRequest, Situation } from "../parts/run-row.tsx";
import { Outside } from "../parts/text.tsx";
import { useAnswer } from "../use-answer.ts";
import { Checks } from "./checks.tsx";
import { Council } from "./council.tsx";
import { DiffTab } from "./diff.tsx";
import { Evidence } from "./evidence.tsx";
import { Log } from "./log.tsx";
import { Timeline } from "./timeline.tsx";

const EVIDENCE = { path: "", name: "Evidence", Tab: Evidence, count: () => 0 };
const TABS = [
  EVIDENCE,
  { path: "diff", name: "Diff", Tab: DiffTab, count: ({ run }: RunDetail) => run.files },
  { path: "checks", name: "Checks", Tab: Checks, count: ({ checks }: RunDetail) => checks.length },
  { path: "council", name: "Council", Tab: Council, count: ({ reviews }: RunDetail) => reviews.length },
  { path: "timeline", name: "Timeline", Tab: Timeline, count: () => 0 },
  { path: "log", name: "Log", Tab: Log, count: () => 0 },
];

export function RunView({ id, tab }: { id: string; tab?: string }) {
  const answer = useAnswer<RunDetail>(`runs/${id}`);
  return <Loaded answer={answer}>{(detail) => <RunPage detail={detail} tab={tab} />}</Loaded>;
}

function RunPage({ detail, tab }: { detail: RunDetail; tab: string | undefined }) {
  const seen = useSeen(detail.run);
  const shown = TABS.find(({ path }) => path === tab) ?? EVIDENCE;
  return (
    <SeenRun.Provider value={seen}>
      <Heading {...detail} />
      <RunActions detail={detail} seen={seen} />
      <nav class="tabs ruled" aria-label="This run">
        {TABS.map(({ path, name, count }) => (
          <a key={path} href={runLink(detail.run.id, path)} aria-current={path === shown.path && "page"}>
            {name} {count(detail) > 0 && <span class="count">{count(detail)}</span>}
          </a>
        ))}
      </nav>
      <shown.Tab {...detail} />
    </SeenRun.Provider>
  );
}

function Heading({ run, now, issueUrl, warnings }: RunDetail) {
  return (
    <div class="run-heading">
      <p class="facts">
        <StateBadge run={run} />
        <Outside url={issueUrl}>{nameOf(run)}</Outside>
        {run.pullRequest && <PullRequest run={run} />}
        {run.commit !== "" && <span>commit {shortCommit(run.commit)}</span>}
        <span>started {moment(run.createdAt, now)}</span>
        {run.machine && <span>on {run.machine}</span>}
      </p>
      <h1>{run.title}</h1>
      <Situation run={run} now={now} whole />
      {warnings.map((warning) => (
        <p key={warning} class="notice warn">
          {warning}
        </p>
      ))}
    </div>
  );
}
