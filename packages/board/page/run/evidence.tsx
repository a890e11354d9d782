// A run's first view: all that a person needs in order to decide.
import { counted, money, shortCommit } from "@nightloom/format/browser";
import type { Diff, RunDetail } from "../../src/answers.ts";
import { acrossRuns, estimatedPart, moment, runLink } from "../format.ts";
import { Badge, StateBadge } from "../parts/badge.tsx";
import { Budget, ModelBars } from "../parts/charts.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { LongText, Panel } from "../parts/text.tsx";
import { CheckList } from "./checks.tsx";
import { useDiff } from "./diff.tsx";
import { Findings } from "./finding.tsx";

const MOST_FILES = 12;

export function Evidence(detail: RunDetail) {
  const { task, run } = detail;
  return (
    <div class="columns">
      <div class="stack">
        <Panel title="What was asked">
          <LongText text={task.trim() || run.title} />
        </Panel>
        <Change {...detail} />
        <HeadChecks {...detail} />
        <Proof {...detail} />
        <Standing {...detail} />
      </div>
      <div class="stack">
        <Cost {...detail} />
        <Facts {...detail} />
      </div>
    </div>
  );
}

function Change(detail: RunDetail) {
  const { run, notes } = detail;
  const diff = useDiff(detail);
  const account = notes.find(({ step }) => step === "build") ?? notes.at(-1);
  return (
    <Panel title="What changed" aside={run.files > 0 && <a href={runLink(run.id, "diff")}>Read the diff</a>}>
      {account && <LongText text={`The agent says: ${account.text}`} />}
      <Loaded answer={diff}>{(data) => <Files {...data} />}</Loaded>
    </Panel>
  );
}

function Files({ files, note }: Diff) {
  const more = files.length - MOST_FILES;
  return (
    <>
      <ul class="lines files">
        {files.slice(0, MOST_FILES).map(({ path, status, added, removed }) => (
          <li key={path}>
            <span class="mono">{path}</span>
            {status !== "modified" && <Badge word={status} />}
            <span class="good">+{added}</span>
            <span class="bad">−{removed}</span>
          </li>
        ))}
      </ul>
      {more > 0 && <p class="empty">And {counted(more, "more file")}.</p>}
      {note && <p class="empty">{note}</p>}
    </>
  );
}

function HeadChecks({ checks, head }: RunDetail) {
  const latest = new Map(
    checks.filter((check) => check.head === head).map((check) => [check.command, check]),
  );
  return (
    <Panel title="Checks">
      {latest.size === 0 && <p class="empty">No check has run on this commit.</p>}
      <CheckList checks={[...latest.values()]} newest={head} />
    </Panel>
  );
}

function Proof({ proof: { result, lines }, candidates }: RunDetail) {
  return (
    <Panel title="Proof" aside={result && <Badge word={result} />}>
      {[...lines, ...candidates].map((line, at) => (
        <p key={at} class={result ? "prose" : "empty"}>
          {line}
        </p>
      ))}
    </Panel>
  );
}

function Standing({ reviews, head }: RunDetail) {
  const review = reviews.at(-1);
  const findings = review?.findings.filter(({ stands }) => stands) ?? [];
  return (
    <Panel title="Findings that stand" aside={review && <Badge word={review.verdict} />}>
      {!review && <p class="empty">No council has reviewed this run.</p>}
      {review && review.head !== head && (
        <p class="notice warn">The last review is of {shortCommit(review.head)}, an earlier commit.</p>
      )}
      {review && <p class="prose">{review.summary}</p>}
      {review?.degradations.map((message) => (
        <p key={message} class="notice warn">
          {message}
        </p>
      ))}
      {review && findings.length === 0 && <p class="empty">No finding stands against the change.</p>}
      <Findings findings={findings} brief />
    </Panel>
  );
}

function Cost({ run, runSpend, models, issueCost }: RunDetail) {
  const estimated = models.reduce((sum, model) => sum + model.estimated, 0);
  return (
    <Panel title="Cost" aside={estimated > 0 && <span>{estimatedPart(estimated)}</span>}>
      <Budget spent={run.cost} limit={runSpend} what="for a run" />
      {issueCost && issueCost.runs.length > 1 && (
        <p class="whole-cost">This issue: {acrossRuns(issueCost)}</p>
      )}
      <ModelBars models={models} />
    </Panel>
  );
}

function Facts({ run, now, chain, risk, lane, others }: RunDetail) {
  const facts = {
    Run: run.id,
    Branch: run.branch,
    Chain: chain,
    Risk: risk,
    Lane: lane?.join(", ") ?? "none",
  };
  return (
    <>
      <Panel title="This run">
        <dl>
          {Object.entries(facts).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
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
    </>
  );
}
