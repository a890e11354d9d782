import type { FindingView } from "../../src/answers.ts";
import { MarkFinding } from "../act/mark-finding.tsx";
import { Badge } from "../parts/badge.tsx";

/** A brief one leaves out the votes. */
export function Findings({ findings, brief }: { findings: FindingView[]; brief?: boolean }) {
  return (
    <ol>
      {findings.map((finding, at) => (
        <Finding key={finding.id ?? at} finding={finding} brief={brief} />
      ))}
    </ol>
  );
}

function Finding({ finding, brief }: { finding: FindingView; brief: boolean | undefined }) {
  const { file, line, severity, title, evidence, suggestion, status, stands, why, mark, authors, votes } =
    finding;
  return (
    <li class="row">
      <Badge word={severity} tone={stands ? undefined : "plain"} />
      <div>
        <b>{title}</b>
        <p class="facts">
          <span class="mono">{[file || "the whole change", line].filter(Boolean).join(":")}</span>
          {status && <span>{status}</span>}
          {mark && <b>a person marked it {mark}</b>}
          {authors.length > 0 && <span>found by {authors.join(", ")}</span>}
        </p>
        <p class="prose">{evidence}</p>
        {suggestion && <p class="prose advice">Suggested: {suggestion}</p>}
        {!brief && why && <p class="advice">{why}</p>}
        {!brief && (
          <ul class="votes" aria-label="Votes">
            {votes.map(({ model, vote, reason }, at) => (
              <li key={at}>
                <Badge word={vote} />
                <p>
                  <b>{model}</b> {reason}
                </p>
              </li>
            ))}
          </ul>
        )}
        <MarkFinding {...finding} />
      </div>
    </li>
  );
}
