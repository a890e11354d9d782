import type { Diff, DiffFile, RunDetail } from "../../src/answers.ts";
import type { Answer } from "../api.ts";
import { Badge } from "../parts/badge.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Advice } from "../parts/text.tsx";
import { useAnswer } from "../use-answer.ts";

const SIGNS = { add: "+", del: "−", normal: "", hunk: "" };
// A new head asks again at once. This is for a diff that could not be had yet.
const EVERY_MS = 10_000;

/** The diff of the run's head. That of an earlier commit is not shown in its place. */
export function useDiff({ run }: RunDetail): Answer<Diff> {
  const answer = useAnswer<Diff>(`runs/${run.id}/diff`, { head: run.commit }, { everyMs: EVERY_MS });
  return answer.data?.commit === run.commit ? answer : { error: answer.error };
}

export function DiffTab(detail: RunDetail) {
  const { run } = detail;
  const answer = useDiff(detail);
  return (
    <Loaded answer={answer}>
      {({ files, note }) => (
        <div class="stack">
          {note && <p class="panel empty">{note}</p>}
          {files.map((file) => (
            <File key={file.path} file={file} runId={run.id} />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function File({ file, runId }: { file: DiffFile; runId: string }) {
  const { path, from, status, added, removed, lines, cut } = file;
  return (
    <details class="panel file" open>
      <summary>
        <b class="mono">{from ? `${from} → ${path}` : path}</b>
        {status !== "modified" && <Badge word={status} />}
        <span class="good">+{added}</span>
        <span class="bad">−{removed}</span>
      </summary>
      {lines.length === 0 && !cut && <p class="empty">No line changed: it is binary, empty or only moved.</p>}
      <div class="mono">
        {lines.map((line, at) => (
          <div key={at} class={`line ${line.kind}`}>
            <span>{line.old}</span>
            <span>{line.new}</span>
            <span>{SIGNS[line.kind]}</span>
            <span class="prose">{line.text}</span>
          </div>
        ))}
      </div>
      {cut && <Advice text={`The rest is left out. \`conductor show ${runId} --diff\` prints all of it.`} />}
    </details>
  );
}
