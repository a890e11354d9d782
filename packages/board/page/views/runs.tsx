import { useState } from "preact/hooks";
import type { RunList } from "../../src/answers.ts";
import { Loaded } from "../parts/loaded.tsx";
import { RunRow } from "../parts/run-row.tsx";
import { Advice } from "../parts/text.tsx";
import { useAnswer } from "../use-answer.ts";

const STATES = ["running", "parked", "blocked", "done", "draft", "failed", "cancelled"];
const PAGE = 50;
const MOST = 1000;

export function RunsView() {
  const [state, setState] = useState("");
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const issue = /[1-9]\d{0,14}/.exec(typed.split("#").at(-1) ?? "")?.[0] ?? "";
  const answer = useAnswer<RunList>("runs", { state, issue, limit: String(limit) });
  const none = state || issue ? "No run matches." : "No run yet. `conductor run` starts the queued issues.";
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
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          </label>
          <label>
            State
            <select value={state} onChange={({ currentTarget }) => setState(currentTarget.value)}>
              <option value="">any</option>
              {STATES.map((name) => (
                <option key={name}>{name}</option>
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
            {more && limit >= MOST && <p class="empty">Find an older run by its issue.</p>}
            {more && limit < MOST && (
              <button type="button" onClick={() => setLimit(Math.min(MOST, 2 * limit))}>
                Show older runs
              </button>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}
