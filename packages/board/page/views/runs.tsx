import type { RunList, RunWord } from "../../src/answers.ts";
import { Loaded } from "../parts/loaded.tsx";
import { RunRow } from "../parts/run-row.tsx";
import { Advice } from "../parts/text.tsx";
import { useChoices } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

/** The compiler holds this to every word that a row can show. */
const WORDS = Object.keys({
  question: 0,
  approval: 0,
  blocked: 0,
  ready: 0,
  draft: 0,
  failed: 0,
  running: 0,
  queued: 0,
  parked: 0,
  interrupted: 0,
  merged: 0,
  closed: 0,
  done: 0,
  cancelled: 0,
} satisfies Record<RunWord, 0>);
const MOST = 1000;

export function RunsView() {
  const [{ shown, issue: typed, limit }, choose] = useChoices({ shown: "", issue: "", limit: "50" });
  const issue = /[1-9]\d{0,14}/.exec(typed.split("#").at(-1) ?? "")?.[0] ?? "";
  const answer = useAnswer<RunList>("runs", { shown, issue, limit }, { remembers: true });
  const none = shown || issue ? "No run matches." : "No run yet. `conductor run` starts the queued issues.";
  const longer = String(Math.min(MOST, 2 * Number(limit)));
  return (
    <>
      <div class="heading">
        <h1>Runs</h1>
        <search>
          <label>
            Issue
            <input
              inputMode="numeric"
              placeholder="#12"
              size={7}
              value={typed}
              onInput={({ currentTarget }) => choose({ issue: currentTarget.value })}
            />
          </label>
          <label>
            State
            <select value={shown} onChange={({ currentTarget }) => choose({ shown: currentTarget.value })}>
              <option value="">any</option>
              {WORDS.map((word) => (
                <option key={word}>{word}</option>
              ))}
            </select>
          </label>
        </search>
      </div>
      <Loaded answer={answer}>
        {({ runs, more, now }) => (
          <div class="panel">
            {runs.length === 0 && <Advice text={none} />}
            <ul>
              {runs.map((run) => (
                <RunRow key={run.id} run={run} now={now} brief />
              ))}
            </ul>
            {more && longer === limit && <p class="empty">Find an older run by its issue.</p>}
            {more && longer !== limit && (
              <button type="button" onClick={() => choose({ limit: longer })}>
                Show older runs
              </button>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}
