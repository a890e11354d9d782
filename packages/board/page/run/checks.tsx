import type { RunDetail } from "../../src/answers.ts";
import { duration } from "../format.ts";
import { Badge } from "../parts/badge.tsx";

export function Checks({ checks, proof, head: newest }: RunDetail) {
  const on = (commit: string): string =>
    `on ${commit.slice(0, 8)}${commit === newest ? "" : ", an earlier commit"}`;
  if (checks.length === 0 && !proof) return <p class="panel empty">No check has run.</p>;
  return (
    <ol class="panel">
      {proof && (
        <li class="row">
          <Badge word={proof.result} />
          <div>
            <b>Proof</b>
            <p class="facts">{on(proof.commit)}</p>
            {proof.lines.map((line) => (
              <p key={line} class="prose">
                {line}
              </p>
            ))}
          </div>
        </li>
      )}
      {checks.map(({ command, head, passed, flaky, failsOnBase, oldFailures, output, durationMs }, at) => (
        <li key={at} class="row">
          <Badge word={passed ? "passed" : "failed"} />
          <div>
            <b class="mono">{command}</b>
            <p class="facts">
              <span>{on(head)}</span>
              <span>{duration(durationMs)}</span>
              {flaky && <span class="warn">flaky: it passed on a second run</span>}
              {failsOnBase && (
                <span class="warn">
                  {oldFailures ? "fails only as the base does" : "fails on the base too"}
                </span>
              )}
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
