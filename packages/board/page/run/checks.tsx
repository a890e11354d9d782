import { duration, shortCommit } from "@nightloom/format/browser";
import type { CheckView, RunDetail } from "../../src/answers.ts";
import { Badge } from "../parts/badge.tsx";

/** Every check that has run, on any commit. */
export function Checks({ checks, head }: RunDetail) {
  if (checks.length === 0) return <p class="panel empty">No check has run.</p>;
  return (
    <div class="panel">
      <CheckList checks={checks} newest={head} />
    </div>
  );
}

export function CheckList({ checks, newest }: { checks: CheckView[]; newest: string | undefined }) {
  return (
    <ol>
      {checks.map(({ command, head, passed, remark, output, durationMs }, at) => (
        <li key={at} class="row">
          <Badge word={passed ? "passed" : "failed"} />
          <div>
            <b class="mono">{command}</b>
            <p class="facts">
              <span>{`on ${shortCommit(head)}${head === newest ? "" : ", an earlier commit"}`}</span>
              <span>{duration(durationMs)}</span>
            </p>
            {remark && <p class="warn">{`It ${passed ? "passed" : "failed"}${remark}.`}</p>}
            {output && (
              <details class="more" open={head === newest}>
                <summary>Output</summary>
                <pre class="prose mono">{output}</pre>
              </details>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
