import type { RunDetail } from "../../src/answers.ts";
import { duration } from "../format.ts";
import { Badge } from "../parts/badge.tsx";

export function Checks({ checks, head: newest }: RunDetail) {
  if (checks.length === 0) return <p class="panel empty">No check has run.</p>;
  return (
    <ol class="panel">
      {checks.map(({ command, head, passed, flaky, failsOnBase, output, durationMs }, at) => (
        <li key={at} class="row">
          <Badge word={passed ? "passed" : "failed"} />
          <div>
            <b class="mono">{command}</b>
            <p class="facts">
              <span>{`on ${head.slice(0, 8)}${head === newest ? "" : ", an earlier commit"}`}</span>
              <span>{duration(durationMs)}</span>
              {flaky && <span class="warn">flaky: it passed on a second run</span>}
              {failsOnBase && <span class="warn">fails on the base too</span>}
            </p>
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
